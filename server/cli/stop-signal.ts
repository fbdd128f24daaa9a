/** Aborts when the process is told to stop. The listeners stay, since npm and the terminal each pass on the same Ctrl+C. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  return stop.signal;
}
