import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Checked } from './check-settings';
import { Failure } from './failure';

interface Props {
  checked: Checked;
  /** Both are left out for those who cannot change the block. */
  onShowLine?(line: number): void;
  onConvert?(): void;
}

/** What is wrong with a block's settings, or does not fit a script block. */
export function SettingsNote({ checked: { problem, warning, extraTasks }, onShowLine, onConvert }: Props) {
  if (problem) {
    const show = onShowLine && (() => onShowLine(problem.line));
    return (
      <div className="px-2 pt-1">
        <Failure message={problem.message} line={{ number: problem.line, show }} />
      </div>
    );
  }
  if (warning && onShowLine) {
    return (
      <Notice tone="warn" className="mx-2 mt-1">
        {warning}
      </Notice>
    );
  }
  if (!extraTasks) return null;
  return (
    <Notice tone="warn" className="mx-2 mt-1">
      This block has more tasks than its script, and they all run.
      {onConvert && (
        <Button size="sm" className="mt-2 flex!" onClick={onConvert}>
          Convert to a full compose block
        </Button>
      )}
    </Notice>
  );
}
