import type { Driver } from './types';

export const python: Driver = {
  argv: ({ view, mark, confined, python }) => [
    python(),
    `${view.drivers}/python/start.py`,
    view.job,
    mark,
    confined ? 'confined' : 'open',
  ],

  begin(box, { code, file, state, params, namespace, onResult }, env) {
    const request = {
      op: 'run',
      code,
      file,
      state,
      params,
      env,
      lasting: namespace !== undefined,
      rich: Boolean(onResult),
    };
    box.send(`${JSON.stringify(request)}\n`);
  },
};

/** Slow to import, and known to work in a forked child. polars, for one, is not. */
const PRELOADABLE = new Set([
  'numpy',
  'pandas',
  'matplotlib',
  'matplotlib.pyplot',
  'seaborn',
  'scipy',
  'scipy.stats',
  'scipy.optimize',
  'sklearn',
  'statsmodels.api',
  'sympy',
  'requests',
  'openpyxl',
  'yaml',
]);

/** The libraries that the code imports in any case, and that may be loaded ahead of it. */
export function librariesOf(code: string): string[] {
  const names = [
    ...code.matchAll(/^(?:import[ \t]+([^\n#;]+)|from[ \t]+([\w.]+)[ \t]+import[ \t]+\(?(\w*))/gm),
  ].flatMap(
    ([, listed, from, first]) =>
      listed?.split(',').map((item) => item.trim().split(/\s/)[0] ?? '') ?? [`${from}.${first}`],
  );
  const withParents = names.flatMap((name) =>
    name.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.')),
  );
  return [...new Set(withParents)].filter((name) => PRELOADABLE.has(name));
}

/** Whether the code changes what libraries find as they load, so that none may be loaded ahead of it. */
export function preparesImports(code: string): boolean {
  return /environ\[[^\]\n]*\][ \t]*=(?!=)|environ\.(update|setdefault)|putenv|load_dotenv|sys\.path\.insert|\b(pip|uv)\b[^\n]{0,80}\binstall\b/.test(
    code,
  );
}
