import { Download } from 'lucide-react';
import { buttonClass } from '@/components/ui/button';
import { Guard } from './guard';
import { rendererFor } from './registry';
import type { RendererProps } from './shown-file';

/** One file under its name, with a way to download it. */
export function Output({ file, roomy, title }: RendererProps & { title?: string }) {
  const Renderer = rendererFor(file);
  const saveAs = file.name.split('/').at(-1);
  return (
    <figure aria-label={title ?? file.name} className="min-w-0">
      <figcaption className="flex min-h-7 items-center gap-2 text-[13px]">
        {title && <span className="truncate font-medium">{title}</span>}
        <span className="min-w-0 flex-1 truncate font-mono text-muted text-xs">{file.name}</span>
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
