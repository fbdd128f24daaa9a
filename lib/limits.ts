const KB = 1024;
const MB = 1024 * KB;
const GB = 1024 * MB;

/** Every size and count that the product refuses to go past. docs/limits.md lists the main ones. */
export const limits = {
  // Documents
  /** Larger text is stored as a file: it can be imported and downloaded, but not edited. */
  editableTextBytes: 8 * MB,
  uploadBytes: 4 * GB,
  pathLength: 1000,
  /** A zip or folder that becomes a workbook, unpacked. */
  importBytes: 512 * MB,
  importFiles: 10_000,
  searchCharacters: 200,

  // Requests
  requestBytes: 16 * MB,
  socketMessageBytes: 32 * MB,
  /** Wrong passwords for one account in a quarter of an hour. */
  signInAttempts: 20,
  secretBytes: 64 * KB,

  // Logs
  logHeadBytes: 256 * KB,
  logTailBytes: 768 * KB,
  /** The end of a log that travels with every update of a run. */
  logPreviewBytes: 16 * KB,

  // Manifests
  manifestCharacters: 1_000_000,
  /** Keys, values, marks and spaces: about 4,000 lines. A script counts as one. */
  manifestTokens: 40_000,
  manifestDepth: 32,
  manifestAliases: 1000,
  /** Counted with every alias expanded. */
  manifestValues: 50_000,
  /** A timer holds no more than about 24 days. */
  deadlineSeconds: 14 * 24 * 3600,

  // Pages
  /** A block whose lists, quotes and emphasis nest deeper is shown as raw Markdown. */
  pageNesting: 100,
  pageParseSeconds: 60,
  /** What a tab may tell the others about its cursor. Viewers send it too. */
  cursorBytes: 16 * KB,

  // Parameters
  /** In one document. */
  params: 100,
  paramChoices: 1000,
  /** One value. It also becomes an environment variable, which Linux caps at 128 KB. */
  paramCharacters: 10_000,

  // Notebooks
  /** With its stored outputs. */
  notebookBytes: 200 * MB,
  notebookCells: 10_000,
  /** The pictures and other files in one export. Those past it are left out, with a note. */
  exportBytes: 200 * MB,
  /** For one import or export. */
  convertSeconds: 120,

  // Runs
  /** Queued and running, together. */
  activeRunsPerPerson: 500,
  /** A person's further runs wait. */
  runsAtOncePerPerson: 64,
  workspaceBytes: 100 * GB,
  /** Runs are stopped when they eat into this last free space of the disk. */
  diskReserveBytes: 1 * GB,

  // History
  /** An app's runs are kept until one of these three is passed. What a page shows is always kept. */
  historyDays: 90,
  historyRuns: 10_000,
  historyBytes: 2 * GB,
  /** A document's oldest revisions go when one of these two is passed. */
  revisions: 1000,
  revisionBytes: 256 * MB,
  /** The newest revisions stay whatever their size. */
  leastRevisions: 5,
  /** A conversation's older messages go, unless a kept run pins them. More than a turn recalls. */
  conversationMessages: 2000,
  /** How long a stored file stays once nothing names it, so that a backup under way still finds it. */
  blobGraceHours: 24,

  // Tasks
  defaultDeadlineSeconds: 600,
  /** For installing packages, and for each git command. */
  provisionSeconds: 3600,
  downloadBytes: 4 * GB,
  /** How long a download may go without a byte. */
  downloadSilenceSeconds: 60,
  scriptBytes: 8 * MB,
  stateBytes: 16 * MB,
  /** What a tool reads in one call. */
  toolFileBytes: 16 * MB,
  /** Outputs that a task gets without declaring them. */
  foundOutputs: 100,
  /** Figures, frames and the like that one task displays. */
  richResults: 200,
  /** Entries of a workspace's folder in one answer. */
  folderPageEntries: 500,
  texPasses: 8,
  /** For each process of a task. */
  taskMemoryBytes: 32 * GB,
  taskFileBytes: 64 * GB,
  /** In all of a person's runs. Threads count too. */
  processesPerPerson: 4096,
  /** On a server that runs as root, whose tasks are all one user. */
  processesOfAllTasks: 16_384,
  /** With less of the machine's memory free, a person whose runs hold more than an equal share loses the largest. */
  memoryReserveShare: 0.05,
  /** Open through the proxy, for all tasks together. Past it, the task with the most loses its newest. */
  taskConnections: 2000,
  /** Interpreters that wait for a block. Past these limits the least recently used are ended. */
  spareProcesses: 100,
  spareMemoryBytes: 1 * GB,
  spareIdleSeconds: 600,
  /** The share of the machine's memory that the variables of idle pages may hold. */
  variablesMemoryShare: 0.5,
  variablesIdleHours: 12,

  // Remote targets and workers
  /** A connection that shows no sign of life for this long has been lost. */
  linkSilenceSeconds: 20,
  /** It goes to bash as one argument, for which Linux allows 128 KB. */
  remoteCommandBytes: 100 * KB,
  /** How long a command waits for the answer of a machine's owner. */
  approvalSeconds: 300,
  /** How long a run waits for the absent worker that holds its workspace, before it starts afresh elsewhere. */
  workerReturnSeconds: 15,

  // The ledger
  snapshotFiles: 500_000,
  /** A record lists every file twice. Payloads and results have the same limit. */
  ledgerRecordBytes: 480 * MB,
  ledgerDepth: 64,
  /** The records that a server keeps of each page. */
  verifiedRuns: 20,
  /** The end of a gate's log that is kept as its evidence. */
  evidenceCharacters: 2000,

  // Models
  /** Tool calls in one turn. */
  agentSteps: 40,
  agentDeadlineSeconds: 300,
  /** It includes the time that the assistant waits for the person's leave. */
  assistantTurnSeconds: 1800,
  /** Turns that finished runs may start before the person writes again. */
  assistantWakeUps: 10,
  chatMessageCharacters: 100_000,
  recipeCharacters: 100_000,
  answerCharacters: 2_000_000,
  modelTries: 3,
  /** A longer Retry-After fails the call at once. */
  modelRetrySeconds: 60,
  /** The end of a conversation that is loaded for a turn, or shown in the panel. */
  recalledMessages: 500,
  toolResultTokens: 20_000,
  toolReadCharacters: 1_000_000,
  /** How long a tool waits for a run that it started. */
  toolRunSeconds: 15,

  // Tables
  tableBytes: 256 * MB,
  tableColumns: 2000,
  tableMemoryBytes: 2 * GB,
  tablePageRows: 200,
  /** A longer cell is cut short on screen; search and download use all of it. */
  shownCellChars: 1000,
  /** A tree, a chart, or a table in YAML. */
  structuredBytes: 8 * MB,
  /** A longer text or Markdown output shows its start, and offers the rest as a download. */
  shownTextBytes: 256 * KB,
  /** HTML, SVG or PDF that is shown in place. */
  shownFileBytes: 64 * MB,
} as const;
