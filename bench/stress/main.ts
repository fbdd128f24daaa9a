// npm run stress -- [--seed N] [NAME…]. Every part ends by itself, and talks only to servers that it starts.
import { parseArgs } from 'node:util';
import { create, real53 } from 'lib0/prng';
import { crowd } from './crowd';
import { greed } from './greed';
import { kills } from './kills';
import { fullDisk, lostDatabase } from './outages';

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});

for (const [name, part] of Object.entries({ kills, fullDisk, lostDatabase, greed, crowd })) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const generator = create(Number(values.seed));
  try {
    console.log(`${name}: ${await part(() => real53(generator))}`);
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  }
}
// A part that failed may have left a tab that keeps reconnecting.
process.exit();
