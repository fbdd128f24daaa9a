import type { TaskResult } from '@/lib/runs/types';
import { runCode } from './code';
import type { TaskHandler } from './types';

/** Well-known modules whose package has another name. */
const packages = new Map([
  ['bs4', 'beautifulsoup4'],
  ['cv2', 'opencv-python-headless'],
  ['dateutil', 'python-dateutil'],
  ['dotenv', 'python-dotenv'],
  ['PIL', 'pillow'],
  ['skimage', 'scikit-image'],
  ['sklearn', 'scikit-learn'],
  ['yaml', 'pyyaml'],
]);

const installing = (name: string): string =>
  `use a workspace with "type: python" and "options: {packages: [${name}]}", or run on the server: python3 -m pip install ${name}`;

/** What works in Jupyter and is no Python, by how its line starts or ends. */
const habits: [RegExp, string][] = [
  [/^[!%]?(pip3?|conda) install\b/, `To install a package, ${installing('NAME')}`],
  [/^%matplotlib\b/, 'Figures are shown without this line.'],
  [/^%%?time\b/, 'Every block shows how long it took, without this line.'],
  [
    /^(\w+ *= *)?!|^%%(bash|sh)\b/,
    'Put shell commands in a Bash block. In the same workspace it sees the same files.',
  ],
  [/^%%?[a-z]/i, 'A block is plain Python, without the magics of Jupyter.'],
  [/^[\w.]+\?\??$/, 'Point at a name to see its documentation, or call help() on it.'],
];

function adviceFor({ error = '', traceback }: Pick<TaskResult, 'error' | 'traceback'>): string | undefined {
  const module = /^ModuleNotFoundError: No module named '(\w+)'$/.exec(error)?.[1];
  if (module) {
    const name = packages.get(module) ?? module;
    return `If it comes from the package ${name}, ${installing(name)}`;
  }
  if (error === 'EOFError: EOF when reading a line')
    return 'A block cannot ask for input. Add a parameter to the page, and read it as params["name"].';
  const line = traceback?.name === 'SyntaxError' ? traceback.frames.at(-1)?.code : undefined;
  return habits.find(([habit]) => line && habit.test(line))?.[1];
}

export const pythonTask: TaskHandler<'python'> = async (task, context) => {
  const end = await runCode(task, context);
  const advice = adviceFor(end);
  return advice ? { ...end, error: `${end.error}\n${advice}` } : end;
};
