import { Refusal } from '@/lib/errors';
import { newToken } from '@/server/access/keys';
import { issueToken } from '@/server/access/tokens';
import { addPersonalProject, addUser, newUserFields } from '@/server/access/users';
import { describeInvalid } from '@/server/api/fields';
import { makeDataFolder } from '@/server/data-folder';
import { openDatabase } from '@/server/db';
import { readSettings } from '@/server/settings';

export async function userAdd(
  email: string,
  options: { admin?: boolean; password?: string; json?: boolean },
): Promise<number> {
  const password = options.password ?? newToken();
  const user = newUserFields.safeParse({ email, password });
  if (!user.success) throw new Refusal('bad_input', describeInvalid(user.error));

  const settings = readSettings();
  makeDataFolder(settings.dataDir);
  const db = await openDatabase(settings);
  try {
    const made = await addUser(db, { ...user.data, admin: options.admin }, async (tx, person) => ({
      ...(await addPersonalProject(tx, person)),
      token: await issueToken(tx, person.id, 'Made with the account'),
    }));
    const lines = [`Created ${user.data.email}`, `Project:   ${made.projectId}`, `API token: ${made.token}`];
    if (!options.password) lines.push(`Password:  ${password}`);
    console.log(options.json ? JSON.stringify(made) : lines.join('\n'));
    return 0;
  } finally {
    await db.$disconnect();
  }
}
