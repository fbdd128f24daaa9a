import { isUtf8 } from 'node:buffer';
import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { workspacePath } from '@/lib/manifest/uri';
import { openFile } from '@/server/sandbox/files';
import { BYTES_PER_TOKEN, doesNotFit } from './window';

/** Whatever in a prompt could be a file's path: a quoted phrase, or a word with a dot or a slash in it. */
function pathsNamedIn(prompt: string): string[] {
  const quoted = [...prompt.matchAll(/"([^"\n]{1,200})"|`([^`\n]{1,200})`|(?<!\w)'([^'\n]{1,200})'/g)];
  const words = prompt.match(/[\p{L}\p{M}\p{N}_./-]+/gu) ?? [];
  const candidates = [
    ...quoted.map((match) => match[1] ?? match[2] ?? match[3] ?? ''),
    ...words
      .filter((word) => word.length <= limits.pathLength)
      .map((word) => word.replace(/[.-]+$/, ''))
      .filter((word) => /[./]/.test(word) && !/^[\d./-]+$/.test(word)),
  ];
  return [...new Set(candidates)];
}

async function readInput(folder: string, path: string, room: number): Promise<string> {
  const file = await openFile(folder, path);
  try {
    const { size } = await file.stat();
    const tokens = Math.ceil(size / BYTES_PER_TOKEN);
    if (tokens > room) throw doesNotFit(`"${path}"`, tokens, room);
    const bytes = await file.readFile();
    if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
    const advice = 'Convert it in an earlier task, or leave its name out.';
    throw new Refusal(
      'bad_input',
      `"${path}" is not UTF-8 text, so it cannot be sent to the model. ${advice}`,
    );
  } finally {
    await file.close();
  }
}

async function fileNamed(folder: string, name: string): Promise<string[]> {
  try {
    await (await openFile(folder, name)).close();
    return [workspacePath(name)];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

export interface InputRequest {
  folder: string;
  listed: string[];
  prompt: string;
  /** The answer's own file, which a prompt may name without asking for the last answer back. */
  output: string;
  /** In tokens. */
  room: number;
  signal: AbortSignal;
  say(line: string): void;
}

/** The files that an `llm` task sends: each one whole, or the task fails. */
export async function readInputs(request: InputRequest): Promise<{ path: string; text: string }[]> {
  const { folder, output, say } = request;
  const listed = request.listed.map(workspacePath);
  const named: string[] = [];
  for (const name of pathsNamedIn(request.prompt)) {
    request.signal.throwIfAborted();
    named.push(...(await fileNamed(folder, name)).filter((path) => path !== output));
  }
  const inputs: { path: string; text: string }[] = [];
  let { room } = request;
  for (const path of new Set([...listed, ...named])) {
    const text = await readInput(folder, path, room);
    say(`[Sending ${path}]`);
    inputs.push({ path, text });
    room -= Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
  }
  return inputs;
}
