import type { Browser, BrowserContext, Page } from '@playwright/test';

export interface Painted {
  /** From the last press of Enter, or else from the start of watching, to the frame after the text appeared. */
  ms: number;
  /** The longest time in between in which the page's main thread did not turn. */
  longestFreezeMs: number;
}

declare global {
  interface Window {
    painted: Promise<Painted>;
  }
}

/**
 * Starts a stopwatch inside the page, and gives a function that waits for it. It stops when the end of an
 * element matches `pattern`. If the pattern captures a number, that must be at least `least`.
 */
export async function watchFor(
  page: Page,
  selector: string,
  pattern: string,
  least = 0,
): Promise<() => Promise<Painted>> {
  await page.evaluate(
    (wanted) => {
      window.painted = new Promise((resolve) => {
        let start = performance.now();
        let lastTurn = start;
        let longestFreezeMs = 0;
        const turn = () => {
          longestFreezeMs = Math.max(longestFreezeMs, performance.now() - lastTurn);
          lastTurn = performance.now();
        };
        const pulse = setInterval(turn, 10);
        const onKey = (event: KeyboardEvent) => {
          if (event.key === 'Enter') start = event.timeStamp;
        };
        const matches = (element: Element) => {
          const match = new RegExp(wanted.pattern).exec(element.textContent.slice(-300));
          return match !== null && Number(match[1] ?? wanted.least) >= wanted.least;
        };
        const finish = () => {
          turn();
          clearInterval(pulse);
          removeEventListener('keydown', onKey, true);
          resolve({ ms: performance.now() - start, longestFreezeMs });
        };
        const look = () => {
          if (![...document.querySelectorAll(wanted.selector)].some(matches)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(finish));
        };
        const observer = new MutationObserver(look);
        addEventListener('keydown', onKey, true);
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
        look();
        setTimeout(() => resolve({ ms: Number.NaN, longestFreezeMs: Number.NaN }), 60_000);
      });
    },
    { selector, pattern, least },
  );
  return async () => {
    const painted = await page.evaluate(() => window.painted);
    if (Number.isNaN(painted.ms)) throw new Error(`"${pattern}" never appeared.`);
    return painted;
  };
}

export async function newContext(browser: Browser): Promise<BrowserContext> {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
  context.setDefaultTimeout(60_000);
  // tsx wraps named functions in `__name`, also those that are sent to the page.
  await context.addInitScript(
    'globalThis.__name = (named) => named; performance.setResourceTimingBufferSize(5000)',
  );
  return context;
}
