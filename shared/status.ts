// What the engine says of itself: its sources, its places and its settings.
import type { Agent } from './agents';
import type { Preferences } from './settings';

export interface SourceStatus {
  format: string;
  label: string;
  where: string;
  isOn: boolean;
  /** True where the user turned it off, and not where it is off by default. */
  isSwitchedOff: boolean;
  count: number;
  status: string;
  hasFailed: boolean;
  /** Says so where the environment takes the place of an option. */
  override: string | null;
  options: { name: string; label: string; value: string; placeholder: string }[];
}

export interface Status {
  home: string;
  isScanning: boolean;
  /** Worktrees with open handoffs, and how many of them have no verdict yet. */
  worktrees: number;
  unchecked: number;
  notices: string[];
  sources: SourceStatus[];
  /** The agent that was last opened or chosen. */
  agent: Agent | null;
  sort: Preferences['sort'];
  isWelcomed: boolean;
}

/** A repo, folder, file or glob that handoffs are read from, as Settings lists it. */
export interface Place {
  id: string;
  path: string;
  kind: 'repo' | 'folder' | 'file' | 'glob' | 'missing' | 'refused';
  origin: 'added' | 'found' | 'hidden';
}

export interface SettingsView {
  preferences: Preferences;
  places: Place[];
  trusted: { id: string; path: string }[];
  /** From a folder that handoffs name to the one that the user chose for it. */
  choices: { id: string; from: string; to: string }[];
  /** Every repo that is listed or has checkpoints, and whether they are taken there. */
  repos: { id: string; path: string; isKept: boolean }[];
  snapshotBytes: number;
  dataFolder: string;
  /** What to type for this install's `handoff-desk`. */
  commandLine: string;
}
