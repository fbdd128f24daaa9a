import { Notice } from '@/components/ui/notice';
import { APP_FILE, joinPath } from '@/lib/documents/paths';
import { atLeast } from '@/lib/documents/types';
import { documentUrl } from '@/lib/documents/url';
import { GoLink } from '../navigation';
import type { View } from '../shell/view';

/** Tells those who can mend it why a workbook has lost its name and landing page. */
export function AppFileNotice({ view: { app, role } }: { view: View }) {
  if (!app?.problem || !atLeast(role, 'editor')) return null;
  return (
    <Notice tone="warn" className="mx-2 mb-2">
      <GoLink
        href={documentUrl(app.projectId, joinPath(app.folder, APP_FILE))}
        className="font-medium underline"
      >
        Mend {APP_FILE}
      </GoLink>
      : {app.problem}.
    </Notice>
  );
}
