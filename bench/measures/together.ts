import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import * as Y from 'yjs';
import type { Tab } from '@/tests/tab';
import { pageText } from '../notebooks/damogran';
import { addEditors } from '../people';
import { check, percentile } from '../timing';
import { longPage } from '../workloads';
import { newTab } from './open';
import type { Measure } from './types';

const PATH = 'together.workpage.md';
const [PEOPLE, KEYS] = [20, 300];

declare global {
  interface Window {
    ownKeys: number[];
    /** When each count of the other person's marks was first painted, by the machine's clock. */
    seenMarks: number[];
  }
}

function startStopwatches(): void {
  Object.assign(window, { ownKeys: [], seenMarks: [] });
  const afterPaint = (then: () => void) => requestAnimationFrame(() => setTimeout(then));
  addEventListener(
    'keydown',
    ({ timeStamp }) => afterPaint(() => window.ownKeys.push(performance.now() - timeStamp)),
    true,
  );
  const heading = document.querySelector('[aria-label="Page content"] h2') as Element;
  new MutationObserver(() => {
    const count = heading.textContent.split('¤').length - 1;
    afterPaint(() => {
      while (window.seenMarks.length < count) window.seenMarks.push(Date.now());
    });
  }).observe(heading, { subtree: true, characterData: true, childList: true });
}

/** What the browser itself needs for a keystroke on this machine. */
async function inBareField(page: Page): Promise<number[]> {
  await page.goto('about:blank');
  await page.setContent('<main aria-label="Page content"><h2></h2><textarea></textarea></main>');
  await page.getByRole('textbox').click();
  await page.evaluate(startStopwatches);
  for (let key = 0; key < KEYS / 3; key++) {
    await page.keyboard.press('x');
    await sleep(140);
  }
  return page.evaluate(() => window.ownKeys);
}

/** Shows the tab's caret at the end of a heading, and returns how to type there. */
function caretIn(tab: Tab, block: number): (key: string) => void {
  const text = tab.prose(block);
  const end = Y.relativePositionToJSON(Y.createRelativePositionFromTypeIndex(text, text.length));
  tab.provider.setAwarenessField('cursor', { anchor: end, head: end });
  return (key) => text.insert(text.length, key);
}

/** One person in a browser, and 19 on plain sockets, each of whom has a caret and types a key every second or so. */
export const together: Measure = async (setting) => {
  const { server, me } = setting;
  await me.write(PATH, pageText('together', longPage(200), false));
  const tabs = await Promise.all(
    (await addEditors(server, me.projectId, PEOPLE - 1)).map((person) => person.openTab(PATH)),
  );
  // Each part of the page is a heading, a paragraph, a list and a block.
  const [typeAbove, ...typeBelow] = tabs.map((tab, index) => caretIn(tab, 40 * index));
  const { page, show } = await newTab(setting);
  await show(PATH);
  await page.getByText('A line with').first().click();
  await sleep(3000);
  await page.evaluate(startStopwatches);

  const others = typeBelow.map((type, index) => setInterval(type, 900 + 13 * index, 'z'));
  const sentAt: number[] = [];
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press('x');
    await sleep(70);
    sentAt.push(Date.now());
    typeAbove?.('¤');
    await sleep(70);
  }
  for (const timer of others) clearInterval(timer);
  await page.waitForFunction((count) => window.seenMarks.length === count, KEYS);
  const { ownKeys, seenMarks } = await page.evaluate(() => ({
    ownKeys: window.ownKeys,
    seenMarks: window.seenMarks,
  }));
  check(await page.locator('.page-caret').count(), PEOPLE - 1);
  for (const tab of tabs) tab.close();
  check((await me.read(PATH)).match(/x{50,}/)?.[0].length, KEYS);

  const delays = seenMarks.map((at, index) => at - (sentAt[index] ?? 0));
  return [
    {
      label: '20 people on 400 blocks: own keystroke painted (p95)',
      value: percentile(ownKeys, 0.95),
      unit: 'ms',
      goal: 16,
    },
    {
      label: '… in a bare text field, alone on its page (p95)',
      value: percentile(await inBareField(page), 0.95),
      unit: 'ms',
    },
    { label: "… another person's painted (p95)", value: percentile(delays, 0.95), unit: 'ms', goal: 100 },
  ];
};
