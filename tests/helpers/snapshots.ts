import { readFileSync } from 'node:fs';
import { CheckpointStore, LIMITS } from '../../electron/engine/work/checkpoints/store';
import { hearEvent, recordTurn } from '../../electron/engine/turn';
import { cli } from './cli';
import { world } from './setup';

export const openStore = (limits = {}) => new CheckpointStore(world.data, () => {}, { ...LIMITS, ...limits });

/** The checkpoints that handoffs point at. */
export function snapshots() {
  const store = openStore();
  return store.pointers.all().map(({ key }) => store.snapshot(key));
}

/** Oldest first. */
export function checkpointsOf(repo) {
  const store = openStore();
  return store
    .inWorktree(repo.path)
    .map(({ id }) => store.read(id))
    .reverse();
}

/** The hashes of all the bytes in the store. */
export const storedContents = () =>
  openStore()
    .db.rows('SELECT hash FROM contents ORDER BY hash')
    .map(({ hash }) => hash);

const NO_HURRY = { bulk: 1e9, own: 1e9, all: 1e9 };

/** One of an agent's events, without the cost of a process. Gives whether something was left to finish. */
export async function event(name: string, repo, { deadlines = {}, agent = 'claude', ...fields } = {}) {
  const input = JSON.stringify({ hook_event_name: name, cwd: repo.path, session_id: 's1', ...fields });
  const { turns, noting } = hearEvent(agent, input);
  const left = await Promise.all(turns.map((turn) => recordTurn(turn, { ...NO_HURRY, ...deadlines })));
  await noting;
  return left.includes(true);
}

/** Does `work` as one turn of the agent. Files are written. */
export async function turn(repo, work, fields = {}) {
  await event('UserPromptSubmit', repo, fields);
  if (typeof work === 'function') work(repo);
  else
    for (const [name, content] of Object.entries(work))
      if (content === null) repo.remove(name);
      else repo.write({ [name]: content });
  await event('Stop', repo, fields);
}

export const alarms = async () => (await cli.list('--all')).filter(({ hasLostWork }) => hasLostWork);

/** Rescues the files to the world's `out`, where `rescued` reads them. */
export const rescue = (file: string) => cli.run('rescue', file, '--to', world.path('out'));
export const rescued = (name: string) => readFileSync(world.path('out', name));
