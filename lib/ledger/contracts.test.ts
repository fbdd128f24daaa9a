import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contracts } from './contracts';

test.each(Object.entries(contracts()))('%s is up to date (else: npm run contracts)', (path, schema) => {
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(schema);
});
