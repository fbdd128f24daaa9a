import type { Transaction } from '@/server/db';
import { newId } from '@/server/db/ids';
import { newToken, sha256 } from './keys';

/** Only the hash is stored, so this is the one time that the token can be shown. */
export async function issueToken(db: Transaction, userId: string, name: string): Promise<string> {
  const token = `dmg_${newToken()}`;
  await db.apiToken.create({ data: { id: newId(), userId, name, hash: sha256(token) } });
  return token;
}
