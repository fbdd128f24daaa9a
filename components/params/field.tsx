import { Field, Input, Select } from '@/components/ui/input';
import type { Param } from '@/lib/params/types';
import { readValue } from '@/lib/params/values';

interface Props {
  param: Param;
  /** Undefined while it has no value. */
  text: string | undefined;
  disabled?: boolean;
  onType(text: string): void;
  /** The person has finished with this value. */
  onSettle?(text: string): void;
}

export function problemWith(param: Param, text: string | undefined): string | undefined {
  const reading = text === undefined ? undefined : readValue(param, text);
  return reading && 'expected' in reading ? `It must be ${reading.expected}.` : undefined;
}

export function ParamField({ param, text, disabled, onType, onSettle }: Props) {
  const { name, label = name, description, type, choices = [] } = param;
  function choose(chosen: string): void {
    onType(chosen);
    onSettle?.(chosen);
  }

  if (type === 'boolean') {
    return (
      <Field label={label} hint={description}>
        <input
          type="checkbox"
          className="my-2 size-4 accent-accent"
          disabled={disabled}
          checked={text === 'true'}
          onChange={({ target }) => choose(String(target.checked))}
        />
      </Field>
    );
  }
  const shared = { disabled, value: text ?? '', required: text === undefined };
  return (
    <Field label={label} hint={description} error={problemWith(param, text)}>
      {type === 'choice' ? (
        <Select {...shared} onChange={({ target }) => choose(target.value)}>
          {text === undefined && <option value="">Choose…</option>}
          {[...new Set(choices.map(String))].map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </Select>
      ) : (
        // A number field of the browser's would report a typing mistake as no value at all.
        <Input
          {...shared}
          type={type === 'date' ? 'date' : 'text'}
          inputMode={type === 'number' && (param.min ?? -1) >= 0 ? 'decimal' : undefined}
          autoComplete="off"
          onChange={({ target }) => onType(target.value)}
          onBlur={() => text !== undefined && onSettle?.(text)}
        />
      )}
    </Field>
  );
}

export const fieldGrid = 'grid grid-cols-[repeat(auto-fill,minmax(11rem,1fr))] gap-x-4 gap-y-3';
