export const paramTypes = ['text', 'number', 'boolean', 'choice', 'date'] as const;
export type ParamType = (typeof paramTypes)[number];

/** A date is text, as `2026-03-31`. */
export type ParamValue = string | number | boolean;
export type ParamValues = Record<string, ParamValue>;

/** Values as a person or a program gave them, not yet checked. */
export type GivenParams = Record<string, unknown>;

/** One entry of `params:`. */
export interface Param {
  name: string;
  type: ParamType;
  label?: string;
  description?: string;
  /** Without one, every run must be given a value. */
  default?: ParamValue;
  choices?: ParamValue[];
  min?: number;
  max?: number;
}

/** A document's parameters, with the values that its blocks would run with now. */
export interface ParamForm {
  params: Param[];
  /** Lacks a parameter that has no default and was never set. */
  values: ParamValues;
  /** Why `params:` cannot be read. */
  problem?: string;
}
