// The commands that write something. Each returns its exit code.
import { dirname, resolve } from 'node:path';
import { writeHandoff } from '../engine/compose/write';
import type { Desk } from '../engine/desk';
import { addPlace } from '../engine/places';
import { rescueFiles, rescuePatch } from '../engine/snapshots/rescue';
import { snapshotKey } from '../engine/snapshots/store';
import { DeskError, NoMatchError } from '../common/errors';
import { isFolder } from '../engine/system/files';
import { maskSecrets } from '../common/secrets';
import { trustRepo } from '../engine/trust';
import { print, warn } from './output';
import { existingFolder, findEntry } from './targets';

export async function rescue(
  desk: Desk,
  target: string,
  { to, patch }: { to?: string; patch?: string },
): Promise<number> {
  const destination = to ?? patch;
  if (!destination) throw new DeskError('Say where to put it: --to DIR or --patch FILE.');
  const { handoff } = await findEntry(desk, target);
  const snapshot = desk.snapshots.read(snapshotKey(handoff));
  if (!snapshot) {
    throw new NoMatchError(
      'There is no snapshot of this handoff. One is taken when the window or `check` sees its uncommitted work in sync.',
    );
  }
  const { message, warnings, isWhole } = await (to ? rescueFiles : rescuePatch)(
    snapshot,
    desk.snapshots,
    resolve(destination),
  );
  print(message);
  warnings.forEach(warn);
  return isWhole ? 0 : 1;
}

export async function add(desk: Desk, given: string, { trust }: { trust?: boolean }): Promise<number> {
  const target = resolve(given);
  // Trust first: it fails outside a repo, and a failed call should change nothing.
  const programs = trust ? await trustRepo(desk.settings, isFolder(target) ? target : dirname(target)) : [];
  const { path, kind } = await addPlace(desk, target);
  print(`Added the ${kind} ${path}.`);
  for (const program of programs) print(`Git may now run: ${maskSecrets(program)}`);
  return 0;
}

export interface NewOptions {
  title: string;
  next: string;
  goal?: string;
  gate?: string[];
  decision?: string[];
  gotcha?: string[];
}

export async function create(desk: Desk, folder: string, options: NewOptions): Promise<number> {
  const {
    title,
    next: nextStep,
    goal = '',
    gate: gates = [],
    decision: decisions = [],
    gotcha: gotchas = [],
  } = options;
  print(
    await writeHandoff(desk, existingFolder(folder), { title, nextStep, goal, gates, decisions, gotchas }),
  );
  return 0;
}
