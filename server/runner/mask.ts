const MASK = '***';

/** A shorter part or encoding of a secret would mask ordinary words. */
const shortestForm = 6;

/** Hides secrets in a stream, wherever its writes happen to be split. */
export interface MaskedStream {
  /** Returns what is safe to show now. It holds back only what may be the start of a secret. */
  push(bytes: Uint8Array): Uint8Array;
  end(): Uint8Array;
}

export interface Mask {
  isEmpty: boolean;
  text(text: string): string;
  stream(): MaskedStream;
}

/** A secret as programs tend to print it. */
function formsOf(secret: string): string[] {
  const derived = [
    ...secret.split(/[\r\n]+/).map((line) => line.trim()),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(Buffer.from(secret).toString()),
    Buffer.from(secret).toString('base64').replace(/=+$/, ''),
  ];
  return [secret.trim(), ...derived.filter((form) => form.length >= shortestForm)];
}

/** Where the end of `bytes` could be the start of `form`. */
function unfinishedAt(bytes: Buffer, form: Buffer): number {
  const first = form.subarray(0, 1);
  let at = bytes.indexOf(first, Math.max(0, bytes.length - form.length + 1));
  while (at >= 0 && form.compare(bytes, at, bytes.length, 0, bytes.length - at) !== 0) {
    at = bytes.indexOf(first, at + 1);
  }
  return at < 0 ? bytes.length : at;
}

/** The stretches that any form covers, in order. */
function matchesIn(bytes: Buffer, forms: Buffer[]): [start: number, end: number][] {
  const found: [number, number][] = [];
  for (const form of forms) {
    for (let at = bytes.indexOf(form); at >= 0; at = bytes.indexOf(form, at + 1))
      found.push([at, at + form.length]);
  }
  return found.sort(([a], [b]) => a - b);
}

export function createMask(secrets: string[]): Mask {
  const forms = [...new Set(secrets.flatMap(formsOf))].filter(Boolean).map((form) => Buffer.from(form));
  const maskBytes = Buffer.from(MASK);

  function stream(): MaskedStream {
    if (forms.length === 0) return { push: (bytes) => bytes, end: () => new Uint8Array() };
    let held = Buffer.alloc(0);
    // How much of `held` lies under a mask that is already out. It is kept because secrets can overlap.
    let covered = 0;

    function release(bytes: Buffer, upTo: number): Uint8Array {
      const parts: Uint8Array[] = [];
      for (const [start, end] of matchesIn(bytes, forms)) {
        if (start >= upTo) break;
        if (start >= covered) parts.push(bytes.subarray(covered, start), maskBytes);
        covered = Math.max(covered, end);
      }
      parts.push(bytes.subarray(covered, upTo));
      held = Buffer.from(bytes.subarray(upTo));
      covered = Math.max(0, covered - upTo);
      return Buffer.concat(parts);
    }

    return {
      push(next) {
        const bytes = Buffer.concat([held, next]);
        return release(bytes, Math.min(...forms.map((form) => unfinishedAt(bytes, form))));
      },
      end: () => release(held, held.length),
    };
  }

  return {
    isEmpty: forms.length === 0,
    stream,
    text(text) {
      const masked = stream();
      return Buffer.concat([masked.push(Buffer.from(text)), masked.end()]).toString();
    },
  };
}
