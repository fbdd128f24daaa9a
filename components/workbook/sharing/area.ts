/** What is shared, or holds secrets: a project, or the app in one of its folders. */
export interface Area {
  projectId: string;
  app?: string;
}

/** For the lists of a share dialog: somebody may accept an invitation while it is open. */
export const keptCurrent = { refetchInterval: 2000 };
