/** Room below the block, for the line that the caret has moved on to. */
const BELOW = 56;
const SIGNS_OF_LEAVING = ['wheel', 'pointerdown', 'keydown', 'touchstart'];

/** Scrolls down as a block grows, though never past its top, until the person does anything else. */
export function followResult(block: HTMLElement): void {
  const scroller = block.closest('main');
  if (!scroller) return;
  let { height } = block.getBoundingClientRect();
  const growth = new ResizeObserver(() => {
    const [box, screen] = [block.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const step = Math.min(box.bottom + BELOW - screen.bottom, box.top - screen.top);
    if (box.height > height && step > 0) scroller.scrollBy(0, step);
    height = box.height;
  });
  growth.observe(block);
  const listening = new AbortController();
  function stop(): void {
    growth.disconnect();
    listening.abort();
  }
  for (const type of SIGNS_OF_LEAVING)
    addEventListener(type, stop, { capture: true, passive: true, signal: listening.signal });
}
