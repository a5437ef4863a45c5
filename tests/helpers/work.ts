import { report } from './desk';
import { world } from './setup';

export const lines = (name, count, from = 0) =>
  Array.from({ length: count }, (_, index) => `${name} ${from + index}\n`).join('');
export const BASE = lines('tide', 30);
export const WORK = lines('lamp', 41);
export const TYPO = BASE.replace('tide 0', 'a typo fixed');

export const wipeTree = (repo) => [repo.git('reset', '-q', '--hard'), repo.git('clean', '-qfd')];

/** A repo whose uncommitted work is `files`, with a snapshot of it. Null deletes a file. */
export async function paused(files = { 'a.txt': BASE + WORK }, before = (repo) => void repo) {
  const repo = world.repo('shop', { 'a.txt': BASE, 'b.txt': 'bee\n' });
  before(repo);
  for (const [name, content] of Object.entries(files))
    if (content === null) repo.remove(name);
    else repo.write({ [name]: content });
  const file = world.handoff(repo);
  await report(file);
  const wipe = () => wipeTree(repo);
  return { repo, file, wipe, now: () => report(file), work: async () => (await report(file)).work };
}

/** Lines of code that share their shape with any others, and nothing else. */
export const rules = (name, count = 40) =>
  Array.from({ length: count }, (_, index) => `export const ${name}${index} = true;\n`).join('');
