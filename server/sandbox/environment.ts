import { delimiter, join } from 'node:path';
import type { View } from './walls';

/** Variables that interpreters and their libraries read as they load, so that setting them later is too late. */
const READ_AT_START =
  /^(PYTHON|NODE_|R_|LD_|LC_|MPL|OMP_|OPENBLAS_|MKL_|NUMEXPR_|NUMPY_|NPY_|PANDAS_|ARROW_|SCIPY_|SKLEARN_|MALLOC_|XDG_|(TZ|LANG|LANGUAGE|HOME|TMPDIR)$)/;

export function startVariables(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => READ_AT_START.test(name)));
}

/** The first problem that would keep these from being environment variables. */
export function environmentProblem(env: Record<string, string>): string | undefined {
  for (const [name, value] of Object.entries(env)) {
    if (!/^[A-Za-z_]\w*$/.test(name)) return `"${name}" cannot be the name of an environment variable.`;
    if (value.includes('\0'))
      return `The value of ${name} holds a NUL character, which no environment variable can.`;
  }
  return undefined;
}

/** All that a task inherits. Nothing comes from the server's environment but the time zone. */
export function cleanEnvironment(view: View, systemPath: string): Record<string, string> {
  return {
    PATH: [join(view.workspace, '.venv/bin'), join(view.workspace, 'node_modules/.bin'), systemPath].join(
      delimiter,
    ),
    // For drivers/init.sh, whose helpers must not come from the workspace.
    SYSTEM_PATH: systemPath,
    PWD: view.workspace,
    HOME: view.temporary,
    TMPDIR: view.temporary,
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    ...(process.env.TZ && { TZ: process.env.TZ }),
    TERM: 'xterm-256color',
    PYTHONUNBUFFERED: '1',
    // A module edited twice in one second would run from its old bytecode. Installers still compile what they install.
    PYTHONDONTWRITEBYTECODE: '1',
    UV_COMPILE_BYTECODE: '1',
    UV_LINK_MODE: 'copy',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    NPM_CONFIG_UPDATE_NOTIFIER: 'false',
    MPLBACKEND: 'agg',
    MPLCONFIGDIR: join(view.cache, 'matplotlib'),
    TEXMFVAR: join(view.cache, 'texmf'),
    GIT_TERMINAL_PROMPT: '0',
    // Without a sandbox, a root server runs git in a folder that belongs to the tasks' user.
    GIT_CONFIG_PARAMETERS: "'safe.directory=*'",
  };
}
