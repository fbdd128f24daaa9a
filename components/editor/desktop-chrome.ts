/** The shortcuts that depend on how a browser edits text are tested only there. Android's keyboards edit in other ways. */
export const isDesktopChrome = (): boolean => /^(?!.*Android).*Chrome\//.test(navigator.userAgent);
