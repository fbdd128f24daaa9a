import { ClientOnly } from '@/components/workbook/client-only';
import { Shell } from '@/components/workbook/shell/shell';

export default function Page() {
  return (
    <ClientOnly>
      <Shell />
    </ClientOnly>
  );
}
