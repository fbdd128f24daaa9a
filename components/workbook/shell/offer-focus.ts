/**
 * Keys scroll only what has the focus, so a newly opened document takes it from nothing, or from a link that was
 * clicked. A link that was reached by keyboard keeps it, as does any field, menu or dialog.
 */
export function offerFocus(main: HTMLElement | null): void {
  if (document.activeElement?.matches('body, a:not(:focus-visible, [role=dialog] *)'))
    main?.focus({ preventScroll: true });
}
