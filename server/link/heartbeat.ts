import type { WebSocket } from 'ws';

const BEATS = 5;

/** Ends a connection that has gone silent. It counts beats, not time, so a stall of this process blames nobody. */
export function keepAlive(socket: WebSocket, silenceSeconds: number): void {
  let missed = 0;
  const timer = setInterval(
    () => (++missed < BEATS ? socket.ping() : socket.terminate()),
    (silenceSeconds * 1000) / BEATS,
  ).unref();
  for (const sign of ['message', 'ping', 'pong']) {
    socket.on(sign, () => {
      missed = 0;
    });
  }
  socket.on('close', () => clearInterval(timer));
}
