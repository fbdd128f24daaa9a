import { TRPCClientError, type TRPCLink } from '@trpc/client';
import { observable } from '@trpc/server/observable';
import type { TRPCErrorResponse } from '@trpc/server/rpc';
import type { AppRouter } from '@/server/api/trpc/root';

type Answer = { result: { data: unknown } } | TRPCErrorResponse | Error;

/**
 * Queries and mutations over one socket, which is opened when there is a call to make. The library's own link sends
 * from a timer, and after a key press a browser holds timers back until it has painted: a run would start a frame late.
 * A socket keeps the sign-in that it was opened with, so signing in or out has to load the page anew.
 */
export function socketLink(path: string): TRPCLink<AppRouter> {
  const waiting = new Map<number, (answer: Answer) => void>();
  let socket: WebSocket | undefined;

  function open(): WebSocket {
    const opened = new WebSocket(location.origin.replace(/^http/, 'ws') + path);
    opened.onmessage = ({ data }) => {
      if (data === 'PING') return opened.send('PONG');
      const answer = JSON.parse(data);
      waiting.get(answer.id)?.(answer);
    };
    opened.onclose = () => {
      socket = undefined;
      for (const fail of [...waiting.values()]) fail(new Error('The server cannot be reached.'));
    };
    return opened;
  }

  function send(text: string, isWanted: () => boolean): void {
    socket ??= open();
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
    else socket.addEventListener('open', () => isWanted() && socket?.send(text), { once: true });
  }

  return () =>
    ({ op: { id, type, path: procedure, input, signal } }) =>
      observable((observer) => {
        function settle(answer: Answer): void {
          if ('result' in answer) {
            observer.next(answer);
            observer.complete();
          } else observer.error(TRPCClientError.from(answer));
        }
        const abort = () => settle(new Error('The call was given up.'));
        waiting.set(id, settle);
        signal?.addEventListener('abort', abort);
        send(JSON.stringify({ id, method: type, params: { path: procedure, input } }), () => waiting.has(id));
        return () => {
          waiting.delete(id);
          signal?.removeEventListener('abort', abort);
        };
      });
}
