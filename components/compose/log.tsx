import { lazy, memo, Suspense, useEffect, useRef, useState } from 'react';
import { LongText } from '@/components/outputs/long-text';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/toast';

const Ansi = lazy(() => import('./ansi'));

/** Leaves of each line what a terminal would: a progress bar's last state. */
function overwritten(text: string): string {
  if (!text.includes('\r')) return text;
  return text
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}

interface Props {
  text: string;
  label?: string;
  /** Set when `text` is only the end. */
  loadWhole?: () => Promise<string>;
}

/** Printed text. A reversed column keeps it scrolled to its end, with no script, until the reader scrolls up. */
export const Log = memo(function Log({ text, label = 'Log', loadWhole }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [whole, setWhole] = useState<string>();
  const [busy, setBusy] = useState(false);
  const shown = overwritten(whole ?? text);
  useEffect(() => {
    if (whole) box.current?.scrollTo({ top: -box.current.scrollHeight });
  }, [whole]);

  return (
    <div>
      {loadWhole && whole === undefined && (
        <div className="mb-1 flex items-center gap-2 text-muted text-xs">
          This is the end of a long log.
          <Button
            size="sm"
            variant="ghost"
            busy={busy}
            onClick={() => {
              setBusy(true);
              loadWhole()
                .then(setWhole, toastError)
                .finally(() => setBusy(false));
            }}
          >
            Show from the start
          </Button>
        </div>
      )}
      <div
        ref={box}
        role="log"
        aria-label={label}
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className="flex max-h-96 flex-col-reverse overflow-y-auto"
      >
        <div className="wrap-anywhere whitespace-pre-wrap font-mono text-[13px]/5">
          {shown.includes('\x1b') ? (
            <Suspense>
              <Ansi text={shown} />
            </Suspense>
          ) : (
            <LongText text={shown} />
          )}
        </div>
      </div>
    </div>
  );
});
