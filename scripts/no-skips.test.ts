import type { FullConfig, Suite } from '@playwright/test/reporter';
import { expect, onTestFinished, test, vi } from 'vitest';
import NoSkips from './no-skips';

function endWith(...statuses: string[]) {
  const reporter = new NoSkips();
  const tests = statuses.map((expectedStatus) => ({ title: `is ${expectedStatus}`, expectedStatus }));
  reporter.onBegin({} as FullConfig, { allTests: () => tests } as Suite);
  return reporter.onEnd();
}

test('a skipped browser test fails the run, by name', async () => {
  const said = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => said.mockRestore());
  expect(await endWith('passed')).toBeUndefined();
  expect(await endWith('passed', 'skipped')).toEqual({ status: 'failed' });
  expect(said.mock.calls).toEqual([[expect.stringContaining('is skipped')]]);
});
