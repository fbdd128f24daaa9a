import type { Outputs } from '@/components/api/client';
import type { Area } from '../sharing/area';

export type View = Outputs['apps']['open'];

/** The folder that the sidebar shows: the app's, or else the project's root. */
export function rootOf(view: View): string {
  return view.app?.folder ?? '';
}

export function titleOf(view: View): string {
  return view.app?.title ?? view.project?.name ?? '';
}

export function areaOf(view: View): Area {
  return { projectId: view.projectId, app: view.app?.folder };
}
