const { put, receive, send } = require('./channel.cjs');

/**
 * Calls return their result directly, so scripts work with and without `await`.
 * @param {string[]} names
 */
function createVance(names) {
  /** @type {(name: string, input?: unknown) => unknown} */
  const call = (name, input = {}) => {
    if (names.length === 0)
      throw new Error(`${name} needs a session. Add a session: section to the manifest.`);
    if (!names.includes(name)) throw new Error(`There is no tool ${name}. There are: ${names.join(', ')}.`);
    put('call', JSON.stringify({ name, input }));
    send({ type: 'call' });
    const { error, value } = receive();
    if (error !== undefined) throw new Error(error);
    return value;
  };
  return {
    tools: { list: () => [...names], has: (/** @type {string} */ name) => names.includes(name), call },
    files: {
      isEnabled: () => names.includes('file_read'),
      read: (/** @type {string} */ path) => call('file_read', { path }),
      write: (/** @type {string} */ path, /** @type {string} */ content) =>
        call('file_write', { path, content }),
      list: (path = '.') => call('file_list', { path }),
    },
  };
}

module.exports = { createVance };
