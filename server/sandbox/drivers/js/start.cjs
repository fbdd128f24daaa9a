// Runs one script, as the body of an async function.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { put, receive } = require('./channel.cjs');
const { compile } = require('./compile.cjs');
const { loadState, saveState } = require('./state.cjs');
const { createVance } = require('./vance.cjs');

// Loading the console's machinery now keeps it out of the script's time.
process.stdout.write('');
const request = receive();
const filename = path.resolve(request.file ?? 'block.js');
const bodyLines = request.code.split('\n').length;

/** @param {string} frame */
function isOwn(frame) {
  const line = Number.parseInt(frame.split(`${filename}:`)[1] ?? '1', 10);
  return (
    frame.includes(`${process.env.PWD}/`) &&
    !frame.includes('/node_modules/') &&
    line >= 1 &&
    line <= bodyLines
  );
}

/** @param {unknown} error */
function fail(error) {
  const stack = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  const place = stack.find((line) => line.includes(`${filename}:`))?.split(`${filename}:`)[1];
  const line = Number.parseInt(place ?? '', 10);
  const part =
    line < 1
      ? 'In the state header: '
      : line > bodyLines && request.state?.footer
        ? 'In the state footer: '
        : '';
  const summary = error instanceof Error ? `${error.name}: ${error.message}` : `Uncaught ${String(error)}`;
  const cause = error instanceof Error && error.cause instanceof Error ? ` (${error.cause.message})` : '';
  const frames = stack.filter((frame) => /^\s+at /.test(frame) && isOwn(frame));
  console.error([part + summary + cause, ...frames].join('\n'));
  put('error', part + summary + cause);
  if (place && !part) put('line', String(Math.min(line, bodyLines)));
  process.exit(1);
}

/** Node's own fetch does not use the proxy, and undici takes too long to load for scripts that need none. */
function fetchThroughProxy() {
  const direct = globalThis.fetch;
  globalThis.fetch = (...given) => {
    const undici = require(process.argv[4] ?? 'undici');
    undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent());
    globalThis.fetch = direct;
    return direct(...given);
  };
}

async function main() {
  Object.assign(process.env, request.env);
  if (process.env.HTTPS_PROXY) fetchThroughProxy();
  const module = { exports: {} };
  const ownRequire = Object.assign(createRequire(filename), { main: module });
  const given = {
    fs,
    module,
    exports: module.exports,
    require: ownRequire,
    vance: createVance(request.tools),
  };
  Object.assign(globalThis, given, { __filename: filename, __dirname: path.dirname(filename) });
  if (request.params) Object.assign(globalThis, { params: request.params });
  if (request.state) Object.assign(globalThis, { state: loadState(request.state.cache) });

  let finished = false;
  process.once('beforeExit', () => {
    if (!finished) fail(new Error('The script waits for a promise that nothing will settle.'));
  });
  process.on('exit', (code) => {
    try {
      if (code === 0 && request.state) saveState(Reflect.get(globalThis, 'state'));
    } catch (error) {
      fail(error);
    }
  });

  let footer = async () => {};
  const value = await compile(
    request,
    filename,
  )((declared) => {
    footer = declared;
  });
  if (value !== undefined) console.log(value);
  await footer();
  finished = true;
}

process.on('uncaughtException', (error) => {
  if (process.listenerCount('uncaughtException') === 1) fail(error);
});
// Writes to a pipe would otherwise queue in memory, and be lost at exit.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, '_handle')?.setBlocking(true);
main().catch(fail);
