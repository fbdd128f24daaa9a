import type { BrowserContext, Locator, Page } from '@playwright/test';

/** Python, or prose. */
export type Cell = string | { markdown: string };

export interface Interpreter {
  /** Runs Python through the product's own API and gives what it printed. */
  run(code: string): Promise<string>;
  close(): void;
}

/** A running notebook product, as the comparison drives it. */
export interface Notebook {
  /** The server's process. */
  pid: number;
  /** Selects the elements that hold printed output. */
  output: string;
  store(name: string, cells: Cell[]): Promise<void>;
  signIn?(context: BrowserContext): Promise<void>;
  url(name: string): string;
  editors(page: Page): Locator;
  /** Resolves when the open notebook would run code. */
  ready(page: Page): Promise<void>;
  /** Opens a stored notebook in the quickest way from an open one. */
  switchTo(page: Page, name: string): Promise<void>;
  /** Opens whatever menu or dialog comes first, and gives the action that then runs all cells in a fresh interpreter. */
  prepareRunAll(page: Page): Promise<() => Promise<void>>;
  connect(): Promise<Interpreter>;
  /** Runs a stored notebook with no server, and gives its printed result. */
  runFromCommandLine(name: string): Promise<string>;
  /** Ends the interpreters that earlier measurements left. */
  tidy(): Promise<void>;
  stop(): Promise<void>;
}
