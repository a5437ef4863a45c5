import { join } from 'node:path';
import * as z from 'zod/mini';
import { DEFAULT_PREFERENCES, preferencesSchema, type Preferences } from '../../../../shared/settings';
import { JsonFile, type OnNotice } from './json-file';

const settingsSchema = z.object({
  version: z.literal(1),
  /** Only those that the user has changed. */
  preferences: z.partial(preferencesSchema),
  sources: z.record(
    z.string(),
    z.object({ isOn: z.optional(z.boolean()), options: z.optional(z.record(z.string(), z.string())) }),
  ),
  /** Repos, folders and files. */
  added: z.array(z.string()),
  /** Repos to leave out of the list. */
  hidden: z.array(z.string()),
  /** Handoffs to leave out. One in a repo goes by its path in the main worktree. */
  hiddenFiles: z.array(z.string()),
  /** By a worktree's root, when the user hid its work from Left behind. */
  hiddenWork: z.record(z.string(), z.string()),
  /** Repos of which no checkpoints are taken. */
  unkept: z.array(z.string()),
  /** More places to look: in every repo, or absolute. */
  globs: z.array(z.string()),
  /** By git folder, digests of the programs that the user let git run there. */
  trusted: z.record(z.string(), z.array(z.string())),
  /** From a folder that handoffs name, or one above it, to where the user says that it is here. */
  moves: z.record(z.string(), z.string()),
  /** By the variable that names them, the folders in which an agent was connected, apart from its usual one. */
  agentHomes: z.record(z.string(), z.array(z.string())),
});

export const SETTINGS_NAME = 'settings.json';

export type Settings = z.infer<typeof settingsSchema>;

export function openSettings(folder: string, onNotice: OnNotice): JsonFile<Settings> {
  const empty: Settings = {
    version: 1,
    preferences: {},
    sources: {},
    added: [],
    hidden: [],
    hiddenFiles: [],
    hiddenWork: {},
    unkept: [],
    globs: [],
    trusted: {},
    moves: {},
    agentHomes: {},
  };
  return new JsonFile(join(folder, SETTINGS_NAME), settingsSchema, empty, onNotice);
}

export const preferencesOf = (settings: Settings): Preferences => ({
  ...DEFAULT_PREFERENCES,
  ...settings.preferences,
});

/** With the user's choices for each of these worktrees under its new folder. `moved` is by the old one. */
export function afterMoves(settings: Settings, moved: Map<string, string>): Settings {
  const now = (root: string): string => moved.get(root) ?? root;
  return {
    ...settings,
    hidden: settings.hidden.map(now),
    unkept: settings.unkept.map(now),
    hiddenWork: Object.fromEntries(Object.entries(settings.hiddenWork).map(([root, at]) => [now(root), at])),
  };
}
