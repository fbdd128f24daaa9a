import { Refusal } from '@/lib/errors';
import { schemeOf } from '@/lib/manifest/uri';
import { gitTransport } from './git';
import { httpTransport } from './http';
import type { Transport } from './types';
import { vanceTransport } from './vance';

const transports = new Map<string | null, Transport>([
  ['vance', vanceTransport],
  ['http', httpTransport],
  ['https', httpTransport],
  ['git', gitTransport],
]);

export function transportFor<Way extends keyof Transport>(
  way: Way,
  uri: string,
): NonNullable<Transport[Way]> {
  const move = transports.get(schemeOf(uri))?.[way];
  if (!move) throw new Refusal('bad_input', `This kind of URI has no ${way}.`);
  return move;
}
