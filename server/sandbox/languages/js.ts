import type { Driver } from './types';

export const js: Driver = {
  argv: ({ view, mark }) => [
    process.execPath,
    '--disable-warning=ExperimentalWarning',
    '--disable-warning=UNDICI-EHPA',
    `${view.drivers}/js/start.cjs`,
    view.job,
    mark,
    view.undici,
  ],

  begin(box, { code, file, state, params, tools }, env) {
    box.send(`${JSON.stringify({ code, file, state, params, env, tools: tools?.names ?? [] })}\n`);
  },
};
