import { type ComponentType, lazy } from 'react';
import type { RendererProps, ShownFile } from './shown-file';

interface Kind {
  /** The file names that get this kind without declaring it. */
  names?: RegExp;
  Renderer: ComponentType<RendererProps>;
}

const kinds = new Map<string, Kind>([
  ['markdown', { names: /\.(md|markdown)$/i, Renderer: lazy(() => import('./kinds/markdown')) }],
  [
    'image',
    { names: /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i, Renderer: lazy(() => import('./kinds/image')) },
  ],
  ['svg', { names: /\.svg$/i, Renderer: lazy(() => import('./kinds/svg')) }],
  ['html', { names: /\.html?$/i, Renderer: lazy(() => import('./kinds/html')) }],
  ['pdf', { names: /\.pdf$/i, Renderer: lazy(() => import('./kinds/pdf')) }],
  ['records', { Renderer: lazy(() => import('./kinds/records')) }],
  ['tree', { Renderer: lazy(() => import('./kinds/tree')) }],
  ['chart', { Renderer: lazy(() => import('./kinds/chart')) }],
  [
    'text',
    {
      names: /\.(txt|log|out|csv|tsv|json|jsonl|ndjson|ya?ml|toml|xml|tex|py|r|js|ts|sh|sql)$/i,
      Renderer: lazy(() => import('./kinds/text')),
    },
  ],
]);

/** Nothing means that the file can only be downloaded. */
export function rendererFor({ kind = '', name, mime }: ShownFile): ComponentType<RendererProps> | undefined {
  const byName = [...kinds.values()].find(({ names }) => names?.test(name));
  const byType = mime?.startsWith('text/') ? kinds.get('text') : undefined;
  // "image" also covers SVG, which has a renderer of its own.
  const declared = kind === 'image' && byName ? undefined : kinds.get(kind);
  return (declared ?? byName ?? byType)?.Renderer;
}
