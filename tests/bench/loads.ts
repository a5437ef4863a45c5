import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stateOf, writeMstack } from '../../build/scenario/mstack';
import { Repo } from '../../build/scenario/repo';
import { ALL_STALE } from '../../electron/engine/catalog/catalog';
import { Desk } from '../../electron/engine/desk/desk';
import { World } from '../helpers/world';

const HANDOFFS_PER_REPO = 10;
const VERBS = [
  'Fix',
  'Speed up',
  'Rewrite',
  'Test',
  'Document',
  'Remove',
  'Split',
  'Cache',
  'Migrate',
  'Review',
  'Profile',
];
const THINGS = [
  'export',
  'checkout',
  'search index',
  'login',
  'invoices',
  'uploads',
  'webhooks',
  'sessions',
  'reports',
  'billing',
  'queue',
  'themes',
  'audit log',
];

const worlds: World[] = [];
process.on('exit', () => worlds.forEach((world) => world.remove()));

export function emptyWorld() {
  const world = new World();
  worlds.push(world);
  return world;
}

/**
 * Ten handoffs in each repo, on a dirty tree. In every other repo they record ten different earlier
 * commits, and the tree has been edited since.
 */
export function manyRepos(count: number) {
  const world = emptyWorld();
  const template = world.repo(
    'template',
    Object.fromEntries(
      Array.from({ length: 20 }, (_, index) => [
        `src/part${index % 4}/file${index}.ts`,
        `export const n = ${index};\n`,
      ]),
    ),
  );
  template.write({ 'src/part0/file0.ts': 'export const n = -1;\n', 'notes.txt': 'to do\n' });
  const earlier = Array.from({ length: HANDOFFS_PER_REPO }, (_, index) => {
    const state = stateOf(template);
    template.commit(`Step ${index}`, { 'src/part1/file1.ts': `export const n = ${index + 100};\n` });
    return state;
  });
  const current = stateOf(template);
  template.git('gc', '-q');

  const files: string[] = [];
  for (let number = 0; number < count; number++) {
    const repo = new Repo(join(world.home, 'code', `repo${number}`), world.env);
    cpSync(template.path, repo.path, { recursive: true, preserveTimestamps: true });
    if (number % 2) repo.write({ 'notes.txt': 'edited since\n' });
    repo.git('status');
    for (let index = 0; index < HANDOFFS_PER_REPO; index++) {
      const serial = number * HANDOFFS_PER_REPO + index;
      const story = {
        title: `${VERBS[serial % VERBS.length]} the ${THINGS[serial % THINGS.length]} ${serial}`,
        written: new Date(Date.UTC(2026, 0, 1, 0, serial)),
      };
      files.push(
        writeMstack(world.home, { ...(number % 2 ? earlier[index] : current), path: repo.path }, story),
      );
    }
  }
  return { world, files };
}

/** So that each is a row, whatever supersedes it. */
export async function keepAllOpen(world: World) {
  Object.assign(process.env, world.env);
  const desk = new Desk();
  await desk.catalog.scan(ALL_STALE);
  await desk.mark([...desk.catalog.entries.keys()], { isKeptOpen: true });
}

export function oneRepo(files: number) {
  const world = emptyWorld();
  const repo = world.repo('one', null);
  for (let index = 0; index < files; index++) {
    const folder = repo.file(`p${Math.floor(index / 1000)}/f${Math.floor(index / 20)}`);
    if (index % 20 === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${index}.txt`), `file ${index}\n`);
  }
  repo.git('config', 'gc.auto', '0');
  repo.commit('Start');
  repo.git('gc', '-q');
  world.handoff(repo.write({ 'p0/f0/0.txt': 'under way\n' }));
  return { world, repo };
}
