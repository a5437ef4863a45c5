// Everything that the user can ask for. The menus, the palette, the help and the keys all read this list.

interface CommandSpec {
  label: string;
  /** `Mod` is Cmd on macOS and Ctrl elsewhere. */
  keys?: readonly string[];
}

export const COMMANDS = {
  copyPrompt: { label: 'Copy prompt', keys: ['Enter'] },
  openInAgent: { label: 'Open in agent', keys: ['o'] },
  resumeSession: { label: 'Resume the session' },
  reopenSessions: { label: 'Reopen sessions that were cut off…' },
  copyCommand: { label: 'Copy as command', keys: ['c'] },
  restore: { label: 'Resume in a new worktree…' },
  exportTask: { label: 'Export task…' },
  toggleDone: { label: 'Mark done or reopen', keys: ['e'] },
  togglePin: { label: 'Pin or unpin', keys: ['p'] },
  snooze: { label: 'Snooze or wake…', keys: ['s'] },
  keepOpen: { label: 'Keep open' },
  accept: { label: 'Accept and carry on' },
  openFile: { label: 'Open file' },
  revealFile: { label: 'Reveal file' },
  openRepo: { label: "Open repo's folder" },
  rescueFiles: { label: 'Rescue files to a folder…' },
  rescuePatch: { label: 'Rescue as a patch…' },
  dismissLoss: { label: 'Dismiss lost work as meant' },
  hide: { label: 'Hide this file' },
  trash: { label: 'Move to Trash…', keys: ['Delete'] },
  undo: { label: 'Undo', keys: ['u', 'Mod+z'] },
  doneFinished: { label: 'Mark all finished done…' },
  doneSuperseded: { label: 'Mark all superseded done…' },
  doneDormant: { label: 'Mark all untouched done…' },
  newHandoff: { label: 'New handoff…', keys: ['Mod+n', 'n'] },
  addFolder: { label: 'Add a repo or folder…' },
  addFile: { label: 'Add a handoff file…', keys: ['Mod+o'] },
  importTask: { label: 'Import a task…' },
  search: { label: 'Search', keys: ['/', 'Mod+f'] },
  palette: { label: 'Command palette', keys: ['Mod+k'] },
  refresh: { label: 'Refresh', keys: ['Mod+r', 'r'] },
  viewOpen: { label: 'Show open', keys: ['Mod+1'] },
  viewDrifted: { label: 'Show drifted', keys: ['Mod+2'] },
  viewQuestions: { label: 'Show questions', keys: ['Mod+3'] },
  viewDone: { label: 'Show done', keys: ['Mod+4'] },
  viewFinished: { label: 'Show what looks finished', keys: ['Mod+5'] },
  viewLost: { label: 'Show lost work', keys: ['Mod+6'] },
  viewInterrupted: { label: 'Show interrupted', keys: ['Mod+7'] },
  viewDecision: { label: 'Show what needs a decision', keys: ['Mod+8'] },
  viewSnoozed: { label: 'Show snoozed', keys: ['Mod+9'] },
  viewLeftBehind: { label: 'Show work left behind' },
  sortByAge: { label: 'Sort by age' },
  sortByUrgency: { label: 'Sort by urgency' },
  tabOverview: { label: 'Overview tab', keys: ['1'] },
  tabChanges: { label: 'Changes tab', keys: ['2'] },
  tabDocument: { label: 'Document tab', keys: ['3'] },
  tabProblems: { label: 'Problems tab', keys: ['4'] },
  tabHistory: { label: 'History tab', keys: ['5'] },
  settings: { label: 'Settings', keys: ['Mod+,'] },
  installCommand: { label: 'Install the handoff-desk command' },
  showLog: { label: 'Show log' },
  help: { label: 'Keyboard shortcuts', keys: ['?'] },
} as const satisfies Record<string, CommandSpec>;

export type CommandId = keyof typeof COMMANDS;

export const COMMAND_IDS = Object.keys(COMMANDS) as [CommandId, ...CommandId[]];

export const keysOf = (id: CommandId): readonly string[] => (COMMANDS[id] as CommandSpec).keys ?? [];

/** On Windows the installer, or npm, puts `handoff-desk` on the PATH. */
export const linksCommand = (platform: string): boolean => platform !== 'win32';
