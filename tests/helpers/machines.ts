// A task in a clone, and a second machine to take it to. The window's tests use this too.
import { deepStrictEqual } from 'node:assert';
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Repo } from '../../build/scenario/repo';
import type { World } from './world';

export function cloneIn(machine: World, origin: Repo, name = 'shop', ...options: string[]) {
  const path = join(machine.home, 'code', name);
  origin.git('clone', '-q', '--template=', ...options, `file://${origin.path}`, path);
  return new Repo(path, machine.env);
}

/** On the branch `lamp`: an unpushed commit, an edit, a binary file, a link, a deletion and an ignored file. */
export function unpushedTask(machine: World, story = {}) {
  const origin = machine.repo('origin', { 'a.txt': 'one\n', 'old.txt': 'old\n', '.gitignore': '.env\n' });
  const repo = cloneIn(machine, origin);
  repo.git('switch', '-qc', 'lamp');
  repo.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  repo.write({ 'a.txt': 'one\ntwo\n', 'art/lamp.png': Buffer.of(0x89, 0, 0xff, 13, 10), '.env': 'PORT=1\n' });
  symlinkSync('art/lamp.png', repo.file('logo.png'));
  repo.remove('old.txt');
  return { origin, repo, file: machine.handoff(repo, story) };
}

/** What lies under a folder, without times: each path with its mode and its bytes or target. */
export function contentsOf(folder: string, below = ''): Record<string, string> {
  const contents = {};
  for (const name of readdirSync(join(folder, below))) {
    const [inside, path] = [join(below, name), join(folder, below, name)];
    const stats = lstatSync(path);
    if (stats.isDirectory()) Object.assign(contents, { [inside]: 'folder' }, contentsOf(folder, inside));
    else if (stats.isSymbolicLink()) contents[inside] = `link to ${readlinkSync(path)}`;
    else
      contents[inside] =
        `${stats.mode.toString(8)} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`;
  }
  return contents;
}

/** Those of a checkout, without git's own and the ignored one. */
export const filesOf = (folder: string) =>
  Object.fromEntries(Object.entries(contentsOf(folder)).filter(([path]) => !/^\.(git|env)(\/|$)/.test(path)));

/** Gives the function that tells what the repo has gained since, and checks that nothing else has changed. */
export function watchGains(repo: Repo) {
  // A reftable's files are rewritten with any change, so refs are compared by what git says of them.
  const state = () => ({
    ...Object.fromEntries(
      Object.entries(contentsOf(repo.path)).filter(([path]) => !/^\.git.reftable./.test(path)),
    ),
    ...Object.fromEntries(
      repo
        .git('show-ref')
        .split('\n')
        .map((line) => line.split(' ').reverse()),
    ),
  });
  const before = state();
  return (branch: string) => {
    const after = state();
    deepStrictEqual(after, { ...after, ...before });
    const own = [`.git/logs/refs/heads/${branch}`, `.git/refs/heads/${branch}`];
    return Object.keys(after).filter((path) => !(path in before) && !own.includes(path));
  };
}
