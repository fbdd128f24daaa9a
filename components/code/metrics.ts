/** In pixels. Static text and the editor both use these, so that nothing moves when one replaces the other. */
export const metrics = { fontSize: 13, lineHeight: 20, padding: 10, gutter: 40, gutterGap: 16, tabSize: 4 };

export const textStyle = {
  fontFamily: 'var(--font-mono)',
  fontSize: metrics.fontSize,
  lineHeight: `${metrics.lineHeight}px`,
  tabSize: metrics.tabSize,
  fontVariantLigatures: 'none',
} as const;

/** Prose wraps and has no line numbers. */
export function boxStyle(prose: boolean) {
  const left = prose ? metrics.gutterGap : metrics.gutter;
  return {
    ...textStyle,
    padding: `${metrics.padding}px ${metrics.gutterGap}px ${metrics.padding}px ${left}px`,
    whiteSpace: prose ? 'pre-wrap' : 'pre',
    overflowWrap: prose ? 'anywhere' : 'normal',
  } as const;
}

export function indentOf(language: string): number {
  return language === 'python' ? 4 : 2;
}
