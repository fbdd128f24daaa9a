import type { Index } from './operator';

/** A task reaches an index that needs credentials under a made-up name, and the proxy adds them on the way. */
export function aliasOf(indexes: Index[], index: Index): string {
  return `http://index-${indexes.indexOf(index)}.damogran.invalid`;
}

export function indexVariables(indexes: Index[], given: Record<string, string>): Record<string, string> {
  const variables = { ...given };
  const add = (name: string, value: string) => {
    variables[name] = variables[name] ? `${variables[name]} ${value}` : value;
  };
  for (const index of indexes) {
    const url = index.authorization ? new URL(index.url.pathname, aliasOf(indexes, index)) : index.url;
    add(index.variable, url.href);
    if (index.authorization && index.variable.startsWith('PIP_')) add('PIP_TRUSTED_HOST', url.host);
  }
  return variables;
}
