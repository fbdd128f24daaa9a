import { configureMonacoYaml, type JSONSchema } from 'monaco-yaml';
import { manifestJsonSchema } from '@/lib/manifest/schema';
import { monaco } from './setup';

/** monaco-yaml expects Monaco to start its worker, which Monaco now leaves to the caller. */
function createWebWorker({ createData }: { createData: unknown }): unknown {
  const worker = new Worker(new URL('./yaml.worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage('ignore');
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

const adapted = { ...monaco, editor: { ...monaco.editor, createWebWorker } };

configureMonacoYaml(adapted as unknown as Parameters<typeof configureMonacoYaml>[0], {
  // Errors come from the parser that the server runs, so the two cannot disagree.
  validate: false,
  enableSchemaRequest: false,
  hoverSchemaSource: false,
  schemas: [
    {
      uri: 'inmemory://manifest.json',
      fileMatch: ['*.manifest'],
      schema: manifestJsonSchema() as JSONSchema,
    },
  ],
});
