'use client';

import { CloudOff, FileQuestion, Lock } from 'lucide-react';
import { useEffect } from 'react';
import { refusalCode } from '@/components/api/client';
import { Button, buttonClass } from '@/components/ui/button';
import { messageOf } from '@/lib/errors';
import { closeDialog } from '../dialogs';
import { signInUrl } from '../navigation';
import { Problem } from '../problem';

export function Unavailable({ error, lost, retry }: { error: unknown; lost?: boolean; retry(): void }) {
  const code = refusalCode(error);
  const signedOut = code === 'UNAUTHORIZED';
  useEffect(() => {
    closeDialog();
    if (signedOut && !lost) location.replace(signInUrl());
  }, [signedOut, lost]);

  const again = <Button onClick={retry}>Try again</Button>;
  if (signedOut) {
    const signIn = (
      <a href={signInUrl()} className={buttonClass({ variant: 'primary' })}>
        Sign in
      </a>
    );
    return (
      lost && (
        <Problem icon={Lock} title="You no longer have access" action={signIn}>
          You were signed out, or the public link was switched off.
        </Problem>
      )
    );
  }
  if (!code) {
    return (
      <Problem icon={CloudOff} title="This could not be opened" action={again}>
        The server did not answer as it should: {messageOf(error)}
      </Problem>
    );
  }
  return lost ? (
    <Problem icon={Lock} title="You no longer have access" action={again}>
      This was deleted, or it is not shared with you any more. Ask its owner if you still need it.
    </Problem>
  ) : (
    <Problem icon={FileQuestion} title="Nothing to show here">
      {messageOf(error)}
    </Problem>
  );
}
