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

export const pythonTask: TaskHandler<'python'> = async (task, context) => {
  const end = await runCode(task, context);
  const module = /^ModuleNotFoundError: No module named '(\w+)'$/.exec(end.error ?? '')?.[1];
  if (!module) return end;
  const name = packages.get(module) ?? module;
  const advice = `If it comes from the package ${name}, use a workspace with "type: python" and "options: {packages: [${name}]}", or run on the server: python3 -m pip install ${name}`;
  return { ...end, error: `${end.error}\n${advice}` };
};
