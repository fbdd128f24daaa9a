export { Questions } from './questions';
export { SlashMenu } from './slash-menu';
