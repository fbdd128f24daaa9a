import { accessSync, constants } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';

const TEX = { apt: 'texlive-latex-recommended', brew: '--cask basictex' };

const PACKAGES: Record<string, { apt: string; brew?: string }> = {
  bwrap: { apt: 'bubblewrap' },
  prlimit: { apt: 'util-linux' },
  setpriv: { apt: 'util-linux' },
  python3: { apt: 'python3 python3-venv', brew: 'python' },
  Rscript: { apt: 'r-base-core r-cran-jsonlite', brew: 'r' },
  pdflatex: TEX,
  bibtex: TEX,
  makeindex: TEX,
  xelatex: { ...TEX, apt: 'texlive-xetex' },
  lualatex: { ...TEX, apt: 'texlive-luatex' },
};

export function installCommand(program: string): string {
  const { apt, brew = apt } = PACKAGES[program] ?? { apt: program };
  return process.platform === 'darwin' ? `brew install ${brew}` : `sudo apt-get install ${apt}`;
}

export function missingProgram(program: string): string {
  if (basename(program) !== program) return `${program} does not exist.`;
  return `${program} is not installed on the server. Install it with: ${installCommand(program)}`;
}

/** Looks on the server's PATH, unless the name is a path already. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes('/')
    ? ['.']
    : `${process.env.PATH}:/usr/bin:/bin`.split(delimiter).filter(Boolean);
  return folders
    .map((folder) => resolve(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

export function requireProgram(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(missingProgram(name));
  return path;
}
