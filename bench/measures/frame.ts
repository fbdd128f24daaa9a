import { documentUrl } from '@/lib/documents/url';
import { PASSWORD } from '@/tests/client';
import { pageText } from '../notebooks/damogran';
import { newContext, watchFor } from '../paint';
import { check, median, sample } from '../timing';
import type { Measure } from './types';

const ROWS = 1_000_000;
const MAKE = `import numpy as np, pandas as pd
n = np.arange(${ROWS})
df = pd.DataFrame({"id": n, "day": pd.to_datetime(n, unit="m"), "region": np.array(["North", "South", "West"])[n % 3], "units": n % 17, "price": n / 7})`;

/** From the key that runs a block to its table on screen. Each frame differs, so that none was read before. */
export const frame: Measure = async ({ server, me, browser }) => {
  const path = 'frame.workpage.md';
  await me.write(path, pageText('frame', [MAKE, 'df["id"] += 1\ndf'], true));
  check((await me.runBlock(path, { block: 1 })).status, 'success');
  const context = await newContext(browser);
  await context.request.post(`${server.url}/api/auth/sign-in/email`, {
    data: { email: me.email, password: PASSWORD },
    headers: { origin: server.url },
  });
  const page = await context.newPage();
  await page.goto(server.url + documentUrl(me.projectId, path));
  const block = page.getByTestId('compose-block').last();

  const times = await sample(5, async (index) => {
    await block.getByRole('button', { name: 'Run', exact: true }).focus();
    const painted = await watchFor(page, 'tbody tr:first-child td:first-child', `^${index + 1}$`);
    await page.keyboard.press('Enter');
    const { ms } = await painted();
    check(await block.getByText(/ of [\d,]+ rows/).textContent(), '1–10 of 1,000,000 rows');
    return ms;
  });
  return [
    {
      label: 'Show the first page of a frame of 1,000,000 rows',
      value: median(times),
      unit: 'ms',
      goal: 1000,
    },
    { label: '… the first time', value: times[0] ?? Number.NaN, unit: 'ms', goal: 1000 },
  ];
};
