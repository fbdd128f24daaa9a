import { customAlphabet } from 'nanoid';

/** Safe in URLs, YAML and folder names, also where file names ignore case. */
export const newId: () => string = customAlphabet('23456789abcdefghijkmnpqrstuvwxyz', 16);
