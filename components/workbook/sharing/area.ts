/** What is shared, or holds secrets: a project, or the app in one of its folders. */
export interface Area {
  projectId: string;
  app?: string;
}
