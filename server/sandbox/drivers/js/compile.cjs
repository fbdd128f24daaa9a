const vm = require('node:vm');

const IMPORT = /\bimport\s*(?:([\w$*{][^'"]*?)\s*from\s*)?(['"][^'"]+['"])(?:\s*with\s*(\{[^}]*\}))?/;
const EXPORT = /\bexport\s+(default\s+)?/;

/** @type {(statement: string, names?: string, from?: string, attributes?: string) => string} */
function asExpression(statement, names = '', from = '', attributes = '') {
  const loaded = `await import(${from}${attributes && `, { with: ${attributes} }`})`;
  const whole = /\*\s*as\s+([\w$]+)/.exec(names)?.[1];
  const first = /^[\w$]+/.exec(names)?.[0];
  const listed = /\{([^}]*)\}/.exec(names)?.[1]?.replace(/\s+as\s+/g, ': ') ?? '';
  const picked = `{ ${first ? `default: ${first}, ` : ''}${listed} } = ${loaded}`;
  const text = `const ${whole ? `${whole} = ${loaded}, ` : ''}${picked};`;
  return text + '\n'.repeat(Math.max(0, statement.split('\n').length - text.split('\n').length));
}

/**
 * A function body allows `return` but no `import` statement. Rewriting only the statement that the parser
 * stumbles on leaves the same words alone in strings and comments, and keeps every line number.
 * @param {string} code
 * @param {unknown} error
 */
function withoutModuleSyntax(code, error) {
  const { message, stack = '' } = /** @type {Error} */ (error);
  const line = Number(/:(\d+)\n/.exec(stack)?.[1]);
  const lines = code.split('\n');
  if (!(line >= 1 && line <= lines.length)) return code;
  let rest = lines.splice(line - 1).join('\n');
  if (message.includes('import statement')) rest = rest.replace(IMPORT, asExpression);
  if (message.includes("token 'export'"))
    rest = rest.replace(EXPORT, (_, isDefault) => (isDefault ? 'exports.default = ' : ''));
  return [...lines, rest].join('\n');
}

/**
 * The footer is declared inside the body, so that it sees the body's variables and can still run after `return`.
 * @param {{ code: string, state?: { header: string, footer: string } }} request
 * @param {string} filename
 * @returns {(takeFooter: (footer: () => Promise<void>) => void) => Promise<unknown>}
 */
function compile({ code, state }, filename) {
  const { header = '', footer = '' } = state ?? {};
  const before = `(async (__takeFooter) => {${header}\n;return await (async () => {__takeFooter(__footer);\n`;
  const after = `\n;async function __footer() {${footer}\n}})()})`;
  const lineOffset = 1 - before.split('\n').length;
  const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  let body = code.replace(/^#!/, '//');
  for (;;) {
    try {
      return new vm.Script(before + body + after, {
        filename,
        lineOffset,
        importModuleDynamically,
      }).runInThisContext();
    } catch (error) {
      const rewritten = withoutModuleSyntax(body, error);
      if (rewritten === body) throw error;
      body = rewritten;
    }
  }
}

module.exports = { compile };
