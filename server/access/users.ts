import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { Refusal } from '@/lib/errors';
import { storable } from '@/lib/storable';
import { type Database, isDuplicate, type Transaction } from '@/server/db';
import { newId } from '@/server/db/ids';
import { type Person, personFields } from './actor';

export const PASSWORD_LENGTH = { min: 8, max: 128 };

export const emailField = z.string().trim().toLowerCase().pipe(z.email('This is not an email address.'));
export const passwordField = z
  .string()
  .min(PASSWORD_LENGTH.min, `A password needs at least ${PASSWORD_LENGTH.min} characters.`)
  .max(PASSWORD_LENGTH.max, `A password may have at most ${PASSWORD_LENGTH.max} characters.`);
export const nameField = z.string().trim().min(1, 'A name cannot be empty.').max(200).transform(storable);
export const newUserFields = z.object({
  email: emailField,
  password: passwordField,
  name: nameField.optional(),
});
export type NewUser = z.infer<typeof newUserFields>;

export async function insertProject(tx: Transaction, ownerId: string, name: string): Promise<string> {
  const id = newId();
  await tx.project.create({
    data: { id, name, shares: { create: { userId: ownerId, appId: '', role: 'owner' } } },
  });
  return id;
}

/** Creates an account. `alongside` runs in the same transaction, so that a link is used up only by success. */
export async function addUser<T>(
  db: Database,
  { email, password, name, ...flags }: NewUser & { admin?: boolean; guest?: boolean },
  alongside: (tx: Transaction, person: Person) => Promise<T>,
): Promise<T> {
  const id = newId();
  const credential = {
    id: newId(),
    accountId: id,
    providerId: 'credential',
    password: await hashPassword(password),
  };
  return db.$transaction(async (tx) => {
    const person = await tx.user
      .create({
        data: {
          id,
          email,
          name: name ?? email.replace(/@.*/, ''),
          ...flags,
          accounts: { create: credential },
        },
        select: personFields,
      })
      .catch((error: unknown) => {
        throw isDuplicate(error) ? new Refusal('conflict', `${email} already has an account.`) : error;
      });
    return alongside(tx, person);
  });
}

export async function addPersonalProject(
  tx: Transaction,
  person: Person,
): Promise<{ userId: string; projectId: string }> {
  return { userId: person.id, projectId: await insertProject(tx, person.id, 'Personal') };
}

/** Also ends every sign-in and token of the account, as a reset usually follows a loss. */
export async function resetPassword(db: Database, userId: string, password: string): Promise<void> {
  const data = { password: await hashPassword(password) };
  const [{ count }] = await db.$transaction([
    db.account.updateMany({ where: { userId, providerId: 'credential' }, data }),
    db.session.deleteMany({ where: { userId } }),
    db.apiToken.deleteMany({ where: { userId } }),
  ]);
  if (count === 0) throw new Refusal('not_found', 'There is no such account.');
}
