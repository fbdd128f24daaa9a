import { Refusal } from '@/lib/errors';
import { limits } from '@/lib/limits';
import { StepFailure } from '../context';
import { transferBufferBytes } from '../streams';
import type { Transport } from './types';

function refuseSize(size: number): void {
  if (size <= limits.downloadBytes) return;
  throw new Refusal(
    'too_large',
    `A download may have at most ${limits.downloadBytes.toLocaleString('en')} bytes.`,
  );
}

/** The body in large pieces, since the network delivers small ones and each costs a write. */
async function* bodyOf(response: Response, onBytes: () => void): AsyncGenerator<Uint8Array> {
  const reader = response.body?.getReader();
  let pieces: Uint8Array[] = [];
  let size = 0;
  let written = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    onBytes();
    pieces.push(next.value);
    size += next.value.length;
    refuseSize(size);
    if (size - written < transferBufferBytes) continue;
    yield Buffer.concat(pieces);
    pieces = [];
    written = size;
  }
  yield Buffer.concat(pieces);
}

export const httpTransport: Transport = {
  async import({ from, to }, { request, backend, fetch }) {
    const download = new AbortController();
    const seconds = limits.downloadSilenceSeconds;
    const silence = setTimeout(() => download.abort(), seconds * 1000);
    try {
      const response = await fetch(from, {
        signal: AbortSignal.any([request.signal, download.signal]),
        headers: { 'accept-encoding': 'identity' },
      });
      if (!response.ok)
        throw new Error(`The server answered ${`${response.status} ${response.statusText}`.trim()}.`);
      refuseSize(Number(response.headers.get('content-length')));
      await backend.write(
        to,
        bodyOf(response, () => silence.refresh()),
      );
    } catch (error) {
      if (download.signal.aborted)
        throw new StepFailure('timed_out', `The server sent nothing for ${seconds} seconds.`);
      // fetch says only "fetch failed" or "terminated", and keeps the reason in the cause.
      if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
      throw new Error(`The connection failed: ${error.cause.message}`);
    } finally {
      clearTimeout(silence);
      download.abort();
    }
  },
};
