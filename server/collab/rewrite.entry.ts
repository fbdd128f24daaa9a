import { parentPort } from 'node:worker_threads';
import { type Rewrite, rewrite } from './rewrite';

parentPort?.on('message', (request: Rewrite) => parentPort?.postMessage(rewrite(request)));
