import type { Box } from '../box';
import type { Exit, Script } from '../types';
import type { View } from '../walls';

export interface Launch {
  view: View;
  mark: string;
  confined: boolean;
  /** The Python to use, if there is one. */
  python(): string;
}

/** The server's side of one driver. */
export interface Driver {
  argv(launch: Launch): string[];
  /** Hands the script to a box that waits for one. `env` includes the secrets. */
  begin(box: Box, script: Script, env: Record<string, string>): void;
  /** The state to keep after a success, for a driver that leaves no `cache` file. */
  cache?(box: Box, script: Script): Promise<string | undefined>;
  /** What the end of the output says about a failure that the driver did not report. */
  explain?(lastOutput: string): Pick<Exit, 'error' | 'errorLine'> | undefined;
}
