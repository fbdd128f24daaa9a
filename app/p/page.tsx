import { ClientOnly } from '@/components/workbook/client-only';
import { Shell } from '@/components/workbook/shell/shell';

/** next.config.mjs sends every /p/{projectId}/{path} here, so that no address needs rendering on the server. */
export default function Page() {
  return (
    <ClientOnly>
      <Shell />
    </ClientOnly>
  );
}
