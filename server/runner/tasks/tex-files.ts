import { posix } from 'node:path';
import { limits } from '@/lib/limits';
import { readText, removeFile } from '@/server/sandbox/files';
import { hasFile, unlessMissing } from '../workspaces/entries';

/** The files around one root document. Names are relative to its folder. */
export interface TexFiles {
  read(name: string): Promise<string | null>;
  has(name: string): Promise<boolean>;
  remove(name: string): Promise<void>;
  /** What the last pass wrote for the next one to read, by name. */
  notes(): Promise<Map<string, string>>;
}

const noteTypes = /\.(aux|toc|lo[a-fh-z]|out|nav|snm|bcf|idx|brf)$/;

export function texFiles(folder: string, cwd: string, job: string): TexFiles {
  const read = (name: string): Promise<string | null> =>
    unlessMissing(readText(folder, posix.join(cwd, name), limits.toolFileBytes));
  return {
    read,
    has: (name) => hasFile(folder, posix.join(cwd, name)),
    remove: (name) => removeFile(folder, posix.join(cwd, name)),
    async notes() {
      const notes = new Map<string, string>();
      for (const [, name = ''] of ((await read(`${job}.fls`)) ?? '').matchAll(/^OUTPUT ([^/].*)$/gm)) {
        if (noteTypes.test(name)) notes.set(name, (await read(name)) ?? '');
      }
      return notes;
    },
  };
}

export interface Helper {
  argv: string[];
  /** It runs again when this changes. */
  input: string;
  writes: string;
}

/** The bibliography and index programs that the notes of a pass call for. */
export async function helpersFor(
  notes: Map<string, string>,
  job: string,
  files: TexFiles,
): Promise<Helper[]> {
  const helpers: Helper[] = [];
  const use = (program: string, file: string, input: string, writes: string): void => {
    helpers.push({ argv: [program, `./${file}`], input, writes: `${job}.${writes}` });
  };
  const cited =
    [...notes.values()]
      .join('\n')
      .match(/^\\(citation|bibdata|bibstyle)\{.*/gm)
      ?.join('\n') ?? '';
  const database = /\\bibdata\{([^,}]+)/.exec(cited)?.[1]?.replace(/(\.bib)?$/, '.bib');
  const control = notes.get(`${job}.bcf`);
  if (control) use('biber', job, control, 'bbl');
  else if (database && cited.includes('\\citation')) {
    // Journals and preprint servers hand out a finished .bbl without its database.
    const isSupplied = (await files.read(`${job}.bbl`)) && !(await files.has(database));
    if (!isSupplied) use('bibtex', job, cited, 'bbl');
  }
  const index = notes.get(`${job}.idx`);
  if (index) use('makeindex', `${job}.idx`, index, 'ind');
  return helpers;
}
