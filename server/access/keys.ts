import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const KEY_FILE = 'instance.key';

export interface Keys {
  /** A value that only this instance can work out from the text. */
  derive(text: string): string;
  seal(plain: string): string;
  unseal(sealed: string): string;
}

function readKeyFile(file: string): Buffer {
  if (!existsSync(file)) {
    // Linking fails if another process got there first, and never shows a half-written key.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, randomBytes(32), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file);
}

export function loadKeys(dataDir: string): Keys {
  const master = readKeyFile(join(dataDir, KEY_FILE));
  const derive = (text: string) => createHmac('sha256', master).update(text).digest();
  const sealingKey = derive('secrets');
  return {
    derive: (text) => derive(text).toString('base64url'),
    seal(plain) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv('aes-256-gcm', sealingKey, nonce);
      const body = Buffer.concat([cipher.update(plain, 'utf8'), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64');
    },
    unseal(sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      const cipher = createDecipheriv('aes-256-gcm', sealingKey, bytes.subarray(0, 12));
      cipher.setAuthTag(bytes.subarray(12, 28));
      return Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]).toString();
    },
  };
}

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
