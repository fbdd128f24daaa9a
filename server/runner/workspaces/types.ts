import type { Context } from '../context';
import type { LocalWorkspace } from '../targets/types';
import type { WorkspaceRecord } from './record';

export interface Provisioning extends Context {
  workspace: LocalWorkspace;
  record: WorkspaceRecord;
  /** Changes `record`, and stores it. */
  remember(change: Partial<WorkspaceRecord>): Promise<void>;
}

/** Brings a workspace to what the manifest asks for. It is called before every run, and mostly has nothing to do. */
export type Provisioner = (provisioning: Provisioning) => Promise<void>;
