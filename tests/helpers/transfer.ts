import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { packTar, unpackTar } from 'modern-tar';
import { onTestFinished } from 'vitest';
import { Repo } from '../../build/scenario/repo';
import { createEngine } from '../../electron/engine';
import { ask } from './desk';
import { cloneIn, unpushedTask } from './machines';
import { world } from './setup';
import { World } from './world';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** The new worktree is the world's `back`, unless the options name another. */
async function make(engine, target: string, { folder = world.path('back'), repo, isAtTip, ...rest }) {
  await engine.call('restore.choose', { target, what: 'folder', path: folder });
  if (repo) await engine.call('restore.choose', { target, what: 'clone', path: repo });
  const result = await engine.call('restore.run', { target, choice: isAtTip ? 'tip' : 'recorded', ...rest });
  const facts = Object.fromEntries(result.facts.map(({ label, text }) => [label, text]));
  return { ...result, facts, warned: result.warnings.join('\n'), back: new Repo(folder, world.env) };
}

export const restore = (target: string, options = {}) => make(createEngine(), target, options);

export async function importTask(path: string, options = {}) {
  const engine = createEngine();
  return make(engine, await engine.call('restore.openFile', { path }), options);
}

export async function exportTask(target: string, name = 'lamp') {
  const path = world.path(`${name}.handoff-task`);
  const { contents, ...saved } = await ask('export.write', { target, path });
  return { path, contents, saved };
}

/** From here on, code in this process runs on a second machine. */
export function secondMachine(root?: string) {
  const machine = new World(root);
  onTestFinished(() => machine.remove());
  Object.assign(process.env, machine.env);
  return machine;
}

/** Exports `target`, and goes to a second machine that has a clone of `origin`. */
export async function carry(target: string, origin: Repo) {
  const exported = await exportTask(target);
  const machine = secondMachine();
  return { ...exported, machine, clone: cloneIn(machine, origin) };
}

export async function carriedTask() {
  const task = unpushedTask(world);
  return { ...task, ...(await carry(task.file, task.origin)) };
}

export async function membersOf(path: string) {
  const entries = await unpackTar(gunzipSync(readFileSync(path)));
  return new Map(entries.map(({ header, data }) => [header.name, Buffer.from(data ?? [])]));
}

export async function pack(path: string, members: Map<string, Buffer>, more = []) {
  const entries = [...members].map(([name, body]) => ({ header: { name, size: body.length }, body }));
  world.write(path, gzipSync(await packTar([...entries, ...more])));
}

/** Changes an exported file as one would who knows its format, so that its checksums hold. */
export async function rewrite(path: string, change: (manifest, members: Map<string, Buffer>) => unknown) {
  const members = await membersOf(path);
  const manifest = JSON.parse(members.get('task.json').toString());
  change(manifest, members);
  const json = Buffer.from(JSON.stringify(manifest));
  await pack(path, members.set('task.json', json).set('task.sha256', Buffer.from(sha256(json))));
}
