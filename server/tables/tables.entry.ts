import { parentPort } from 'node:worker_threads';
import { messageOf } from '@/lib/errors';
import type { Question, Reply } from './protocol';
import { type TableView, viewTable } from './table-view';

let view: TableView | undefined;
let refused = '';

function reply({ kind, query, file }: Question): Reply {
  try {
    if (file) {
      view = undefined;
      view = viewTable(file);
    }
    if (view) return { answer: view[kind](query) };
  } catch (error) {
    refused = messageOf(error);
  }
  return { refused };
}

parentPort?.on('message', (question: Question) => parentPort?.postMessage(reply(question)));
