import { readFileSync } from 'node:fs';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type { DiffTarget } from '@prisma/schema-engine-wasm';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { packagePath } from '@/server/package-root';

const engineModule = bindings as unknown as typeof import('@prisma/schema-engine-wasm') & {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
};

// Node 20 cannot import WebAssembly as the package's own entry point does.
const { instance } = await WebAssembly.instantiate(
  readFileSync(packagePath('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm')),
  { './schema_engine_bg.js': bindings as unknown as WebAssembly.ModuleImports },
);
engineModule.__wbg_set_wasm(instance.exports);
(instance.exports.__wbindgen_start as () => void)();

function target(content: string | null): DiffTarget {
  return content === null
    ? { tag: 'empty' }
    : { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] };
}

export async function diffSchemas(before: string | null, after: string): Promise<string> {
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ':memory:' }));
  const engine = await engineModule.SchemaEngine.new(
    { datamodels: [['schema.prisma', after]] },
    () => {},
    adapter,
  );
  const { stdout } = await engine.diff({
    from: target(before),
    to: target(after),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? '';
}
