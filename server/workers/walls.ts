import { Refusal } from '@/lib/errors';
import type { Walls } from './protocol';

const REACH = ['none', 'public', 'host'];

/** The server lets people run code because of its own walls, so their code may not go where the walls are lower. */
export function refuseLowerWalls(server: Walls, worker: Walls): void {
  const refuse = (message: string): never => {
    throw new Refusal('forbidden', message);
  };
  const { confinement } = worker;
  if (server.confinement.mode === 'on' && confinement.mode !== 'on') {
    const why = confinement.mode === 'off' ? 'Unset DAMOGRAN_SANDBOX here.' : confinement.reason;
    refuse(`The server runs tasks in a sandbox, and this worker would not. ${why}`);
  }
  if (REACH.indexOf(worker.network) > REACH.indexOf(server.network))
    refuse(`Tasks would reach more here than on the server. Set DAMOGRAN_NETWORK=${server.network}.`);
  const extra = worker.networkAllow.find((entry) => !server.networkAllow.includes(entry));
  if (extra && server.network !== 'host')
    refuse(`Tasks would reach ${extra} here, which is not in the server's DAMOGRAN_NETWORK_ALLOW.`);
}
