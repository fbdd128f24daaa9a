'use client';

import { usePathname } from 'next/navigation';
import { ClientOnly } from '@/components/workbook/client-only';
import { Settings } from '@/components/workbook/settings/settings';

export default function Page() {
  const [, , section] = usePathname().split('/');
  return (
    <ClientOnly>
      <Settings section={section || undefined} />
    </ClientOnly>
  );
}
