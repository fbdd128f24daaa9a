import type { RendererProps } from '../shown-file';
import HtmlOutput from './html';

const FIT =
  '<style>body { margin: 0 } body > svg { display: block; max-width: 100% } body > svg[viewBox] { height: auto }</style>';

export default function SvgOutput({ file }: RendererProps) {
  return <HtmlOutput file={file} before={FIT} />;
}
