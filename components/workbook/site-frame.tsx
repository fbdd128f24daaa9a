'use client';

import { CloudOff, Search } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { AccountMenu } from './accounts/account-menu';
import { type Person, useMe } from './accounts/session';
import { Logo } from './logo';
import { signInUrl } from './navigation';
import { usePalette } from './palette/use-palette';
import { Problem } from './problem';

/** The frame of the views outside a workbook, which are all for somebody who is signed in. */
export function SiteFrame({ title, children }: { title: string; children(person: Person): ReactNode }) {
  const { data: me, error } = useMe();
  const openPalette = usePalette();
  const signedOut = me && !me.person;
  useEffect(() => {
    if (signedOut) location.replace(signInUrl());
  }, [signedOut]);

  if (!me && error) {
    return (
      <Problem icon={CloudOff} title="The server cannot be reached">
        {error.message}
      </Problem>
    );
  }
  if (!me?.person) return <title>Damogran</title>;
  return (
    <>
      <title>{`${title} · Damogran`}</title>
      <header className="flex h-13 items-center gap-1 border-b px-4">
        <Link href="/" className="mr-auto rounded-md">
          <Logo />
        </Link>
        <Button variant="ghost" icon={Search} onClick={openPalette}>
          Search
        </Button>
        <AccountMenu person={me.person} className="max-w-44" />
      </header>
      <main className="mx-auto w-full max-w-4xl px-5 pt-10 pb-24">{children(me.person)}</main>
    </>
  );
}
