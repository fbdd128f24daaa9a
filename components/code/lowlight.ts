// A dynamic import of the package itself would bring every grammar along.
export { createLowlight } from 'lowlight';
