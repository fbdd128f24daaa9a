import * as decoding from 'lib0/decoding';
import { messageYjsUpdate } from 'y-protocols/sync';

/** Hocuspocus's number for a sync message, which holds a document's name, this number, a step and its content. */
const SYNC = 0;

function open(message: Uint8Array): { type: number; decoder: decoding.Decoder } {
  const decoder = decoding.createDecoder(message);
  decoding.readVarString(decoder);
  return { type: decoding.readVarUint(decoder), decoder };
}

/** Whether a message carries a single edit, as opposed to all that the other side lacks. */
export function isEdit(message: Uint8Array): boolean {
  const { type, decoder } = open(message);
  return type === SYNC && decoding.readVarUint(decoder) === messageYjsUpdate;
}

export function updateIn(message: Uint8Array): Uint8Array {
  const { decoder } = open(message);
  decoding.readVarUint(decoder);
  return decoding.readVarUint8Array(decoder);
}
