// Reads the agents' config files, and changes them when the user asks.
import { isUtf8 } from 'node:buffer';
import { access, constants, mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Connection, ConnectionChange } from '../../../shared/agents';
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { whyPassing } from '../../common/own-command';
import { shortenHome } from '../../common/paths';
import { linkStatOf, orNull, readRegular } from '../base/files';
import { whileHeld } from '../base/held-files';
import { NotSavedError } from '../base/store/write';
import { AGENTS, labelled } from '.';
import type { Adapter } from './common/adapter';
import { isShimReady, refusePassingInstall, SHIM, shimState, writeShim } from './common/shim';

const MAX_CONFIG_BYTES = 4 << 20;

function readConfig(path: string): string | null {
  if (!linkStatOf(path)) return null;
  const bytes = readRegular(path, MAX_CONFIG_BYTES);
  // It could not be written back as it was, and the agent cannot read it either.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('it is not saved as UTF-8');
  return bytes.toString();
}

function whyNoShim(): string {
  const why =
    shimState() === 'other-data'
      ? 'uses another data folder (HANDOFF_DESK_HOME)'
      : 'is missing on this machine';
  return [`Its hooks call ~/${SHIM}, which ${why}.`, whyPassing()].filter(Boolean).join(' ');
}

export function connectionOf(agent: Adapter): Connection {
  const { config } = agent;
  const known = { agent: labelled(agent), path: config.path() };
  try {
    const text = readConfig(known.path);
    if (config.added(text) === text)
      return isShimReady()
        ? { ...known, state: 'connected', note: config.note?.(text) ?? null }
        : { ...known, state: 'outdated', note: whyNoShim() };
    return config.removed(text) === text
      ? { ...known, state: 'none', note: null }
      : {
          ...known,
          state: 'outdated',
          note: 'Its hooks are from another version of Handoff Desk, or some are missing.',
        };
  } catch (error) {
    return { ...known, state: 'unreadable', note: `The file cannot be edited, since ${causeOf(error)}.` };
  }
}

const callsShim = ({ config }: Adapter): boolean =>
  orNull(() => readConfig(config.path()))?.includes(SHIM) ?? false;

/**
 * Points the hooks at this install, as after a move or an upgrade. With `adopts`, also those that came with a config
 * from another machine. It may fail, as in an agent's sandbox, and the next start tries again.
 */
export async function followInstall(adopts: boolean): Promise<void> {
  const state = shimState();
  if (state === 'other-install' || (state === 'none' && adopts && AGENTS.some(callsShim)))
    await writeShim().catch(() => undefined);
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
    // Deleting a link would leave the hooks in the file behind it.
    const after = isConnected
      ? config.added(before)
      : config.removed(before, linkStatOf(path)?.isSymbolicLink());
    return { path, before, after };
  } catch (error) {
    throw new DeskError('bad-input', `${path} was not changed: ${causeOf(error)}.`);
  }
}

export function previewConnection(agent: Adapter, isConnected: boolean): ConnectionChange | null {
  const { path, before, after } = plan(agent, isConnected);
  const needsShim = isConnected && !isShimReady();
  if (needsShim) refusePassingInstall();
  const shim = needsShim ? `Writes ~/${SHIM}, the script that the hooks call to run Handoff Desk.` : '';
  if (before === after) return shim ? { summary: shim, text: '' } : null;
  const file = shortenHome(path);
  const rest = 'The rest of the file stays as it is.';
  if (!isConnected)
    return {
      summary: after === null ? `Deletes ${file}.` : `Removes our hooks from ${file}. ${rest}`,
      text: '',
    };
  const { config } = agent;
  const { what, text } = config.describe();
  const theirs = config.removed(before, true);
  if (theirs === null) return { summary: `Writes ${file}, with ${what}. ${shim}`.trim(), text };
  const replacing = theirs === before ? '' : ', in place of our earlier ones';
  return { summary: `In ${file}, adds ${what}${replacing}. ${rest} ${shim}`.trim(), text };
}

export async function setConnection(agent: Adapter, isConnected: boolean): Promise<void> {
  const { path, before, after } = plan(agent, isConnected);
  if (isConnected && !isShimReady()) await writeShim();
  if (before === after) return;
  try {
    // The new file takes the old one's place, which its permissions alone would not prevent.
    if (before !== null) await access(path, constants.W_OK);
    await mkdir(dirname(path), { recursive: true });
    const { default: writeFileAtomic } = await import('write-file-atomic');
    // It writes through a link, and keeps the file's mode and owner.
    await whileHeld(() => (after === null ? rm(path) : writeFileAtomic(path, after)));
  } catch (error) {
    throw new NotSavedError(path, error);
  }
}
