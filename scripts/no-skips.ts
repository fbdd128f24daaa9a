import type { FullConfig, Reporter as PlaywrightReporter, Suite } from '@playwright/test/reporter';
import type { Reporter, TestModule } from 'vitest/node';

// A test skips itself where a program that it needs is missing. In CI nothing may be missing.

function complain(name: string): void {
  console.error(`Skipped, which CI does not allow: ${name}`);
}

/** For Vitest. */
export const noSkips: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      complain(test.fullName);
      process.exitCode = 1;
    }
  },
};

/** For Playwright, which takes a reporter only as a file's default class. */
export default class NoSkips implements PlaywrightReporter {
  private suite?: Suite;

  onBegin(_: FullConfig, suite: Suite): void {
    this.suite = suite;
  }

  async onEnd(): Promise<{ status: 'failed' } | undefined> {
    const skipped = this.suite?.allTests().filter((test) => test.expectedStatus === 'skipped') ?? [];
    for (const test of skipped) complain(test.title);
    return skipped.length > 0 ? { status: 'failed' } : undefined;
  }
}
