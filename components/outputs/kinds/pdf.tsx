import { useEffect, useState } from 'react';
import { limits } from '@/lib/limits';
import { Await } from '../await';
import { fetchWhole } from '../fetch-file';
import type { RendererProps } from '../shown-file';
import { useLoaded } from '../use-loaded';

function Viewer({ file, roomy, blob }: RendererProps & { blob: Blob }) {
  const [url, setUrl] = useState('');
  useEffect(() => {
    // The browser's viewer does not work in a sandbox. Fixing the type keeps the bytes from being taken for a page.
    const made = URL.createObjectURL(new Blob([blob], { type: 'application/pdf' }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  const height = roomy ? 'h-[80vh]' : 'h-140';
  return (
    url && (
      <iframe
        key={url}
        title={file.name}
        src={`${url}#navpanes=0&view=FitH`}
        className={`w-full rounded-md border ${height}`}
      />
    )
  );
}

function Fetched(props: RendererProps) {
  const loaded = useLoaded(props.file.url, (signal) => fetchWhole(props.file, limits.shownFileBytes, signal));
  return <Await loaded={loaded}>{(blob) => <Viewer {...props} blob={blob} />}</Await>;
}

export default function PdfOutput(props: RendererProps) {
  if (navigator.pdfViewerEnabled) return <Fetched {...props} />;
  return (
    <p className="text-muted text-sm">This browser cannot show a PDF in a page. Download it to read it.</p>
  );
}
