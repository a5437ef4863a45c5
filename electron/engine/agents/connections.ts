// Reads and changes the agents' config files. Nothing here runs unless the user asks.
import { isUtf8 } from 'node:buffer';
import { access, constants, mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Connection, ConnectionChange } from '../../../shared/agents';
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { shortenHome } from '../../common/paths';
import { linkStatOf, readRegular } from '../base/files';
import { NotSavedError } from '../base/store/write';
import { labelled } from '.';
import type { Adapter } from './common/adapter';

const MAX_CONFIG_BYTES = 4 << 20;

function readConfig(path: string): string | null {
  if (!linkStatOf(path)) return null;
  const bytes = readRegular(path, MAX_CONFIG_BYTES);
  // It could not be written back as it was, and the agent cannot read it either.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('it is not saved as UTF-8');
  return bytes.toString();
}

export function connectionOf(agent: Adapter): Connection {
  const { config } = agent;
  const known = { agent: labelled(agent), path: config.path() };
  try {
    const text = readConfig(known.path);
    if (config.added(text) === text)
      return { ...known, state: 'connected', note: config.note?.(text) ?? null };
    return config.removed(text) === text
      ? { ...known, state: 'none', note: null }
      : {
          ...known,
          state: 'outdated',
          note: 'Its hooks call another install of Handoff Desk, or some are missing.',
        };
  } catch (error) {
    return { ...known, state: 'unreadable', note: `We leave the file alone, since ${causeOf(error)}.` };
  }
}

/** The file's text now and afterwards. Null stands for no file. */
function plan(
  agent: Adapter,
  isConnected: boolean,
): { path: string; before: string | null; after: string | null } {
  const { config } = agent;
  const path = config.path();
  try {
    const before = readConfig(path);
    return { path, before, after: isConnected ? config.added(before) : config.removed(before) };
  } catch (error) {
    throw new DeskError('bad-input', `${path} was not changed: ${causeOf(error)}.`);
  }
}

export function previewConnection(agent: Adapter, isConnected: boolean): ConnectionChange | null {
  const { path, before, after } = plan(agent, isConnected);
  if (before === after) return null;
  const file = shortenHome(path);
  const rest = 'The rest of the file stays as it is.';
  if (!isConnected)
    return {
      summary: after === null ? `Deletes ${file}.` : `Takes our hooks out of ${file}. ${rest}`,
      text: '',
    };
  const { config } = agent;
  const { what, text } = config.describe();
  const theirs = config.removed(before);
  if (theirs === null) return { summary: `Writes ${file}, with ${what}.`, text };
  const replacing = theirs === before ? '' : ', in place of our earlier ones';
  return { summary: `Adds to ${file} ${what}${replacing}. ${rest}`, text };
}

export async function setConnection(agent: Adapter, isConnected: boolean): Promise<void> {
  const { path, before, after } = plan(agent, isConnected);
  if (before === after) return;
  try {
    // The new file takes the old one's place, which its permissions alone would not prevent.
    if (before !== null) await access(path, constants.W_OK);
    await mkdir(dirname(path), { recursive: true });
    // It writes through a link, and keeps the file's mode and owner.
    await (after === null ? rm(path) : writeFileAtomic(path, after));
  } catch (error) {
    throw new NotSavedError(path, error);
  }
}
