// What the window showed when it was closed, without any verdict. The next launch draws that while the engine starts.
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from '../../shared/rows';
import type { Preferences, WindowFrame } from '../../shared/settings';
import { dataFolder } from './paths';

export interface LastRun {
  frame: WindowFrame;
  preferences: Preferences;
  rows: Row[];
}

export const lastRunPath = (): string => join(dataFolder(), 'cache', 'last-run.ndjson');

/** Differs for another build, and once the command line or an editor has changed the settings or the frame. */
function header(): string {
  const stamps = ['settings.json', 'window.json'].map(
    (name) => statSync(join(dataFolder(), name), { throwIfNoEntry: false })?.ctimeMs,
  );
  return JSON.stringify([process.env.HANDOFF_DESK_BUILD ?? process.pid, stamps]);
}

export const lastRunText = (lastRun: LastRun): string => `${header()}\n${JSON.stringify(lastRun)}`;

/** Null where it is missing, damaged or out of date. */
export function readLastRun(): LastRun | null {
  try {
    const [first, json = ''] = readFileSync(lastRunPath(), 'utf8').split('\n');
    return first === header() ? (JSON.parse(json) as LastRun) : null;
  } catch {
    return null;
  }
}

/** A mark outdates the rows. */
export const forgetLastRun = (): void => rmSync(lastRunPath(), { force: true });
