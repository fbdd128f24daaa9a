import { useEffect, useState } from 'react';
import { useLive } from '@/components/live/live-provider';
import { documentFile } from '@/components/outputs/document-file';
import { Output } from '@/components/outputs/output';
import { Loading } from '@/components/ui/spinner';
import { textOf } from '@/lib/live/layout';

const QUIET_MS = 500;

/** The open document as its kind shows it. It is read from the server, once that has this tab's edits. */
export default function LiveView() {
  const { doc, document, sent } = useLive();
  const [version, setVersion] = useState<string>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refresh = (): void => void sent().then(() => setVersion(String(Date.now())));
    const changed = (): void => {
      clearTimeout(timer);
      timer = setTimeout(refresh, QUIET_MS);
    };
    refresh();
    textOf(doc).observe(changed);
    return () => {
      clearTimeout(timer);
      textOf(doc).unobserve(changed);
    };
  }, [doc, sent]);
  return version ? <Output roomy file={documentFile(document, version)} /> : <Loading />;
}
