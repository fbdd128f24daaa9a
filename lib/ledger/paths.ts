/** Without `.` parts and spare slashes, and `.` for the folder itself. Null for a path that could leave it. */
export function cleanPath(path: string): string | null {
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  if (/^$|^\/|^[A-Za-z]:\/|[\\\0]/.test(path) || parts.includes('..')) return null;
  return parts.join('/') || '.';
}

/** `a` and `a/b` for `a/b/c`. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
    parents.push(path.slice(0, end));
  }
  return parents;
}

export function childOf(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

/** Tells whether a path is one of `roots` or lies under one. */
export function under(roots: readonly string[]): (path: string) => boolean {
  const set = new Set(roots);
  if (set.has('.')) return () => true;
  return (path) => set.has(path) || parentsOf(path).some((parent) => set.has(parent));
}

/** Drops repeats, and paths that another one already covers. */
export function outermost(paths: readonly string[]): string[] {
  const set = new Set(paths);
  if (set.has('.')) return ['.'];
  return [...set].filter((path) => !parentsOf(path).some((parent) => set.has(parent)));
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
