import { createSandbox } from '@/server/sandbox';

/** Where bubblewrap cannot start, a server lets only its first account edit. The tests trust all of theirs. */
export default async function setUp() {
  // Tests reach only their own servers, and these would cost each start of Node.js more than half of its time.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const sandbox = await createSandbox({ sandbox: 'auto', network: 'public', networkAllow: [] });
  if (sandbox.confinement.mode === 'unavailable') process.env.DAMOGRAN_SANDBOX = 'off';
  await sandbox.close();
}
