import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import { limits } from '@/lib/limits';
import type { Visitor } from './types';

/**
 * Rewrites a tab's awareness update so that it speaks only for the client ids that `mayUse` grants it, and
 * under the name of the person who is signed in.
 */
export function signCursors(
  update: Uint8Array,
  visitor: Visitor,
  mayUse: (clientId: number) => boolean,
): Uint8Array {
  const decoder = decoding.createDecoder(update);
  const entries: { clientId: number; clock: number; state: unknown }[] = [];
  for (let left = decoding.readVarUint(decoder); left > 0; left--) {
    const [clientId, clock] = [decoding.readVarUint(decoder), decoding.readVarUint(decoder)];
    const json = decoding.readVarString(decoder);
    if (json.length > limits.cursorBytes || !mayUse(clientId)) continue;
    const state = JSON.parse(json);
    const user = { ...state?.user, id: visitor.userId ?? `guest-${clientId}`, name: visitor.name };
    entries.push({ clientId, clock, state: state && { ...state, user } });
  }
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, entries.length);
    for (const { clientId, clock, state } of entries) {
      encoding.writeVarUint(encoder, clientId);
      encoding.writeVarUint(encoder, clock);
      encoding.writeVarString(encoder, JSON.stringify(state));
    }
  });
}
