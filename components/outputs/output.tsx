import { Download } from 'lucide-react';
import { buttonClass } from '@/components/ui/button';
import { Guard } from './guard';
import { rendererFor } from './registry';
import type { RendererProps } from './shown-file';

interface Props extends RendererProps {
  title?: string;
  /** For what code displayed, whose file name says nothing. */
  bare?: boolean;
}

const floating =
  'absolute top-1 right-1 z-10 rounded-md bg-canvas opacity-0 focus-within:opacity-100 group-hover/output:opacity-100';

/** One file under its name, with a way to download it. */
export function Output({ file, roomy, title, bare }: Props) {
  const Renderer = rendererFor(file);
  const saveAs = file.name.split('/').at(-1);
  return (
    <figure aria-label={title ?? file.name} className="group/output relative min-w-0">
      <figcaption
        // A table has its own download.
        hidden={bare && file.kind === 'records'}
        className={bare ? floating : 'flex min-h-7 items-center gap-2 text-[13px]'}
      >
        {title && <span className="truncate font-medium">{title}</span>}
        {!bare && <span className="min-w-0 flex-1 truncate font-mono text-muted text-xs">{file.name}</span>}
        <a
          href={file.url}
          download={saveAs}
          aria-label={`Download ${file.name}`}
          className={buttonClass({ variant: Renderer ? 'ghost' : 'secondary', size: 'sm' })}
        >
          <Download aria-hidden className="size-3.5" />
          {!Renderer && 'Download'}
        </a>
      </figcaption>
      {Renderer && (
        <Guard content={file.url}>
          <Renderer file={file} roomy={roomy} />
        </Guard>
      )}
    </figure>
  );
}
