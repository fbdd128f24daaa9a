const { put } = require('./channel.cjs');

/** @param {string | null} cache */
function loadState(cache) {
  try {
    return JSON.parse(cache || '{}');
  } catch {
    throw new Error('The stored state is not JSON. Reset it with init: true.');
  }
}

/**
 * JSON.stringify would quietly turn a Set into {} and NaN into null.
 * @param {unknown} value
 * @param {string} where
 * @param {unknown[]} parents
 */
function check(value, where, parents) {
  if (value == null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return;
  if (parents.includes(value))
    throw new TypeError(`${where} contains itself, so it cannot be kept in state.`);
  if (!Array.isArray(value) && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    const what = typeof value === 'number' ? value : `a ${value.constructor.name}`;
    throw new TypeError(
      `${where} is ${what}. State keeps only text, numbers, booleans, null, arrays and plain objects.`,
    );
  }
  for (const [key, item] of Object.entries(value)) check(item, `${where}.${key}`, [...parents, value]);
}

/** @param {unknown} state */
function saveState(state) {
  check(state, 'state', []);
  put('cache', JSON.stringify(state ?? {}));
}

module.exports = { loadState, saveState };
