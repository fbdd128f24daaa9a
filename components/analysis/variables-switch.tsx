import clsx from 'clsx';
import { lazy, Suspense } from 'react';
import { useMayRun } from '@/components/compose/run-bar';
import { useLive } from '@/components/live/live-provider';
import { buttonClass } from '@/components/ui/button';
import { useKeepsVariables } from './use-keeps-variables';

const VariablesGone = lazy(() => import('./variables-gone'));

/** `whenOff` is its class while the page keeps none. */
export function VariablesSwitch({ whenOff }: { whenOff?: string }) {
  const [keeps, setKeeps] = useKeepsVariables();
  if (useLive().readOnly) return null;
  return (
    <button
      type="button"
      role="switch"
      aria-checked={keeps}
      title="Python blocks of one workspace share their variables"
      className={clsx(buttonClass({ variant: 'ghost', size: 'sm' }), 'print:hidden', !keeps && whenOff)}
      onClick={() => setKeeps(!keeps)}
    >
      <span
        aria-hidden
        className={clsx('h-3.5 w-6 rounded-full p-0.5', keeps ? 'bg-accent' : 'bg-line-strong')}
      >
        <span
          className={clsx(
            'block size-2.5 rounded-full bg-canvas transition-transform',
            keeps && 'translate-x-2.5',
          )}
        />
      </span>
      Keep variables
    </button>
  );
}

/** Says so when the page's variables are no longer there. */
export function VariablesNotice() {
  const [keeps] = useKeepsVariables();
  const mayRun = useMayRun();
  return <Suspense>{keeps && mayRun && <VariablesGone />}</Suspense>;
}
