// Requests come in on descriptor 3. Messages go out between the printed text, and anything long goes in a file.
const { readSync, writeFileSync, writeSync } = require('node:fs');

const [job, mark] = process.argv.slice(2);

function receive() {
  const chunks = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    const size = readSync(3, chunk);
    if (size === 0) process.exit(0);
    chunks.push(chunk.subarray(0, size));
    if (chunk[size - 1] === 10) return JSON.parse(Buffer.concat(chunks).toString());
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function put(name, text) {
  writeFileSync(`${job}/${name}`, text);
}

/** @param {object} message */
function send(message) {
  writeSync(1, `${mark}${JSON.stringify(message)}\n`);
}

module.exports = { put, receive, send };
