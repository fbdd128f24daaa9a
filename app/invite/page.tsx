'use client';

import { usePathname } from 'next/navigation';
import { Invitation } from '@/components/workbook/accounts/invitation';
import { ClientOnly } from '@/components/workbook/client-only';

export default function Page() {
  const [, , token = ''] = usePathname().split('/');
  return (
    <ClientOnly>
      <Invitation token={token} />
    </ClientOnly>
  );
}
