// `npm run migration NAME` writes the SQL that takes the database from the last migration to schema.prisma.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { packagePath } from '@/server/package-root';
import { forPostgres, withByteOrder } from './dialects';
import { diffSchemas } from './schema-diff';

const name = process.argv[2];
if (!name) {
  console.error('Usage: npm run migration NAME');
  process.exit(2);
}

const migrations = packagePath('prisma/migrations');
mkdirSync(migrations, { recursive: true });
const earlier = readdirSync(migrations).sort();
const last = earlier.at(-1);
const schema = readFileSync(packagePath('prisma/schema.prisma'), 'utf8');
const before = last ? readFileSync(`${migrations}/${last}/schema.prisma`, 'utf8') : null;

const folder = `${migrations}/${String(earlier.length + 1).padStart(3, '0')}-${name}`;
const sqlite = await diffSchemas(before, schema);
const postgres = withByteOrder(await diffSchemas(before && forPostgres(before), forPostgres(schema)));
mkdirSync(folder);
writeFileSync(`${folder}/schema.prisma`, schema);
writeFileSync(`${folder}/sqlite.sql`, sqlite);
writeFileSync(`${folder}/postgresql.sql`, postgres);
console.log(`Wrote ${folder}`);
