import type { Provisioner } from './types';

/** Clones once, and again only when the manifest names another repository or branch. */
export const provisionGit: Provisioner = async (provisioning) => {
  const { repoUrl: url, branch, credentialAlias } = provisioning.request.manifest.workspace.options;
  const source = JSON.stringify([url, branch]);
  if (!url || provisioning.record.source === source) return;
  provisioning.request.observer.step(`Cloning ${url}`);
  await provisioning.remember({ source: undefined });
  await provisioning.backend.git.checkOut({ folder: '.', url, branch, credentialAlias });
  await provisioning.remember({ source });
};
