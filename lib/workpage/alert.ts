import type { BlockContent } from 'mdast';

/** The first line of a quote that GitHub draws as an alert. */
export const ALERT_MARKER = /^\[!(note|tip|important|warning|caution)\]$/i;

/** The printer would escape the marker's bracket, and other programs then show a plain quote. */
export function keepAlertMarker(quoted: BlockContent[]): BlockContent[] {
  const [first, ...others] = quoted;
  const [text, ...rest] = first?.type === 'paragraph' ? first.children : [];
  if (text?.type !== 'text') return quoted;
  const [marker = ''] = text.value.split('\n', 1);
  const after = { ...text, value: text.value.slice(marker.length) };
  // Followed by anything but a line's end, it could become a link.
  const endsLine = after.value || (rest[0]?.type ?? 'break') === 'break';
  if (!ALERT_MARKER.test(marker) || !endsLine) return quoted;
  return [{ type: 'paragraph', children: [{ type: 'html', value: marker }, after, ...rest] }, ...others];
}
