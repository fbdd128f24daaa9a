import { createSandbox } from '@/server/sandbox';

/** Where bubblewrap cannot start, a server lets only its first account edit. The tests trust all of theirs. */
export default async function setUp() {
  const sandbox = await createSandbox({ sandbox: 'auto', network: 'public', networkAllow: [] });
  if (sandbox.confinement.mode === 'unavailable') process.env.DAMOGRAN_SANDBOX = 'off';
  await sandbox.close();
}
