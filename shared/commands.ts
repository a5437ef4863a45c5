// Everything that the user can ask for. The menus, the palette, the help and the keys all read this list.

interface CommandSpec {
  label: string;
  /** `Mod` is Cmd on macOS and Ctrl elsewhere. */
  keys?: readonly string[];
}

export const COMMANDS = {
  goOn: { label: 'Copy prompt, get it back or continue', keys: ['Enter'] },
  copyPrompt: { label: 'Copy prompt', keys: ['y'] },
  getBack: { label: 'Get it back…' },
  openInAgent: { label: 'Open in an agent', keys: ['o'] },
  chooseAgent: { label: 'Open in another agent…' },
  resumeSession: { label: 'Resume the session' },
  resumeSessions: { label: 'Resume sessions that were cut off…' },
  copyCommand: { label: 'Copy as command', keys: ['c'] },
  restore: { label: 'Restore in a new worktree…' },
  exportTask: { label: 'Export task…' },
  toggleDone: { label: 'Mark done or reopen', keys: ['e'] },
  reply: { label: 'Answer, or add a note', keys: ['a'] },
  togglePin: { label: 'Pin or unpin', keys: ['p'] },
  snooze: { label: 'Snooze or wake…', keys: ['s'] },
  keepOpen: { label: 'Keep open' },
  accept: { label: 'Accept as it is' },
  openFile: { label: 'Open the handoff file' },
  revealFile: { label: 'Show the file in its folder' },
  openRepo: { label: 'Open the worktree’s folder' },
  rescueFiles: { label: 'Rescue files…' },
  rescuePatch: { label: 'Rescue as a patch…' },
  dismissLoss: { label: 'Dismiss loss' },
  hide: { label: 'Hide this file' },
  trash: { label: 'Move to Trash…', keys: ['Delete'] },
  undo: { label: 'Undo', keys: ['u', 'Mod+z'] },
  doneFinished: { label: 'Mark all finished done' },
  newHandoff: { label: 'New handoff…', keys: ['Mod+n', 'n'] },
  addFolder: { label: 'Add a repo or folder…' },
  addFile: { label: 'Add a handoff file…', keys: ['Mod+o'] },
  importTask: { label: 'Import a task…' },
  search: { label: 'Search', keys: ['/', 'Mod+f'] },
  palette: { label: 'Command palette', keys: ['Mod+k'] },
  refresh: { label: 'Refresh', keys: ['Mod+r', 'r'] },
  viewOpen: { label: 'Show open', keys: ['Mod+1'] },
  viewSnoozed: { label: 'Show snoozed', keys: ['Mod+2'] },
  viewDone: { label: 'Show done', keys: ['Mod+3'] },
  viewLeftBehind: { label: 'Show left behind', keys: ['Mod+4'] },
  sortByAge: { label: 'Group by repo' },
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
