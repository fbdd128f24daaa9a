/**
 * Calls in both directions over one WebSocket. Besides plain data and bytes, a call's arguments may hold functions,
 * abort signals and byte streams, which work until the call ends. Its result may hold streams, which work until
 * they are read or destroyed. A function that has crossed always answers with a promise.
 */
import { decode, encode } from '@msgpack/msgpack';
import type { WebSocket } from 'ws';
import { limits } from '@/lib/limits';
import { keepAlive } from './heartbeat';
import { offerStream, receiveStream } from './streams';
import { type Handle, pack, packError, unpack, unpackError } from './values';

/** A method's name, or the number of something that was lent. */
type Callee = string | number;

type Message =
  | [type: 'call', id: number, payload: Uint8Array, callee: Callee]
  | [type: 'return' | 'throw', id: number, payload: Uint8Array]
  | [type: 'abort' | 'release', id: number];

interface Loan {
  call?: CallableFunction;
  release?(): void;
}

/** What every unanswered call fails with when the connection ends. */
export class Disconnected extends Error {}

export interface Link<Peer> {
  peer: Peer;
  closed: AbortSignal;
  close(): void;
}

export function createLink<Peer>(socket: WebSocket, methods: object, lostMessage: string): Link<Peer> {
  const lent = new Map<Callee, Loan>(Object.entries(methods).map(([name, call]) => [name, { call }]));
  const signals = new Map<number, AbortController>();
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  const closing = new AbortController();
  let lastId = 0;

  const send = (...message: Message): void => socket.send(encode(message));

  function takeBack(id: Callee): void {
    lent.get(id)?.release?.();
    lent.delete(id);
  }

  function lend(value: unknown, loans: number[]): Handle | null {
    const add = (kind: Handle['kind'], loan: Loan): Handle => {
      lent.set(++lastId, loan);
      loans.push(lastId);
      return { kind, id: lastId };
    };
    if (typeof value === 'function') return add('function', { call: value });
    if (value instanceof AbortSignal) {
      const tell = () => send('abort', handle.id);
      const handle = add('signal', { release: () => value.removeEventListener('abort', tell) });
      value.addEventListener('abort', tell);
      return { ...handle, aborted: value.aborted };
    }
    if (!(Symbol.asyncIterator in Object(value))) return null;
    const { pull, release } = offerStream(value as AsyncIterable<Uint8Array>);
    return add('stream', { call: pull, release });
  }

  function borrow({ kind, id, aborted }: Handle, watched?: number[]): unknown {
    const use = (...args: unknown[]) => call(id, args);
    if (kind === 'function') return use;
    if (kind === 'stream') return receiveStream(use, () => send('release', id));
    if (aborted || !watched) return AbortSignal.abort();
    const controller = new AbortController();
    signals.set(id, controller);
    watched.push(id);
    return controller.signal;
  }

  function call(callee: Callee, args: unknown[]): Promise<unknown> {
    const id = ++lastId;
    const loans: number[] = [];
    const answer = new Promise((resolve, reject) => {
      const payload = pack(args, (value) => lend(value, loans));
      closing.signal.throwIfAborted();
      waiting.set(id, { resolve, reject });
      send('call', id, payload, callee);
    });
    const end = () => {
      waiting.delete(id);
      loans.forEach(takeBack);
    };
    // This also lets a caller ignore the answer, as that of a callback is ignored.
    answer.then(end, end);
    return answer;
  }

  async function serve(id: number, payload: Uint8Array, callee: Callee): Promise<void> {
    const watched: number[] = [];
    const loans: number[] = [];
    try {
      const method = lent.get(callee)?.call;
      if (!method) throw new Error('The other machine asked for something that is not on offer.');
      const result: unknown = await method(...unpack(payload, (handle) => borrow(handle, watched)));
      const answer = pack([result], (value) => lend(value, loans));
      closing.signal.throwIfAborted();
      send('return', id, answer);
    } catch (error) {
      loans.forEach(takeBack);
      send('throw', id, packError(error));
    } finally {
      for (const signal of watched) signals.delete(signal);
    }
  }

  function receive(message: Message): void {
    const [type, id] = message;
    if (type === 'call') serve(id, message[2], message[3]).catch(close);
    else if (type === 'abort') signals.get(id)?.abort();
    else if (type === 'release') takeBack(id);
    else if (type === 'throw') waiting.get(id)?.reject(unpackError(message[2]));
    else if (type === 'return') waiting.get(id)?.resolve(unpack(message[2], borrow)[0]);
  }

  function close(): void {
    const lost = new Disconnected(lostMessage);
    socket.terminate();
    closing.abort(lost);
    for (const { reject } of waiting.values()) reject(lost);
    for (const controller of signals.values()) controller.abort(lost);
    for (const id of lent.keys()) takeBack(id);
  }

  keepAlive(socket, limits.linkSilenceSeconds);
  socket.on('close', close).on('message', (data: Buffer) => {
    try {
      if (!closing.signal.aborted) receive(decode(data) as Message);
    } catch {
      close();
    }
  });

  const methodNamed =
    (name: string) =>
    (...args: unknown[]) =>
      call(name, args);
  return {
    peer: new Proxy({}, { get: (_, name: string) => methodNamed(name) }) as Peer,
    closed: closing.signal,
    close,
  };
}
