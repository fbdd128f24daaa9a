import type { ComponentProps } from 'react';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

/** Takes the whole window when there is nothing else to show. */
export function Problem({ action, ...rest }: ComponentProps<typeof EmptyState>) {
  return (
    <main className="flex min-h-dvh flex-col">
      <title>{`${rest.title} · Damogran`}</title>
      <h1 className="sr-only">Damogran</h1>
      <EmptyState
        {...rest}
        action={
          <>
            {action}
            <a href="/" className={buttonClass()}>
              Go home
            </a>
          </>
        }
      />
    </main>
  );
}
