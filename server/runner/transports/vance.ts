import { resolveVanceUri } from '@/lib/manifest/uri';
import { transfer } from '../streams';
import type { Transport } from './types';

export const vanceTransport: Transport = {
  async import({ from, to }, { request: { host, baseDir, signal }, backend }) {
    const document = await host.readDocument(resolveVanceUri(from, baseDir));
    await transfer(document, signal, (content) => backend.write(to, content));
  },
  async export({ from, to }, { request: { host, baseDir, signal }, backend }) {
    const ref = resolveVanceUri(to, baseDir);
    await transfer(await backend.read(from), signal, (content) => host.writeDocument(ref, content));
  },
};
