import type { ReactNode } from 'react';
import { limits } from '@/lib/limits';
import { Await } from './await';
import { fetchStart } from './fetch-file';
import type { ShownFile } from './shown-file';
import { useLoaded } from './use-loaded';

/** Hands a file's text to `children`, and says so when that is only its start. */
export function TextStart({ file, children }: { file: ShownFile; children: (text: string) => ReactNode }) {
  const loaded = useLoaded(file.url, async (signal) => {
    const { blob, cut } = await fetchStart(file, limits.shownTextBytes, signal);
    return { text: await blob.text(), cut };
  });
  return (
    <Await loaded={loaded}>
      {({ text, cut }) => (
        <>
          {text ? children(text) : <p className="text-muted text-sm">This file is empty.</p>}
          {cut && (
            <p className="mt-1 text-muted text-xs">
              This is the first {limits.shownTextBytes / 1024} KB. Download the file for the rest.
            </p>
          )}
        </>
      )}
    </Await>
  );
}
