import type { Reporter, TestModule } from 'vitest/node';

/** A test skips itself where a program that it needs is missing. In CI nothing may be missing. */
export const noSkips: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      console.error(`Skipped, which CI does not allow: ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};
