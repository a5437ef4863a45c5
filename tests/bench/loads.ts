import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stateOf, writeMstack } from '../../build/scenario/mstack';
import { Repo } from '../../build/scenario/repo';
import { World } from '../helpers/world';

const MINUTE_MS = 60_000;
const DAY_MS = 1440 * MINUTE_MS;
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

/** What became of each of a repo's nine tasks that have a branch of their own. */
const BRANCH_TASKS = [
  ...['clean', 'clean', 'clean'],
  ...['committed', 'committed', 'committed'],
  ...['stashed', 'wiped', 'squashed'],
];

/** Leaves the repo on main, and gives the state that the task's handoff records. */
function leaveTask(repo: Repo, fate: string, index: number) {
  const branch = `task/${index}`;
  const file = `src/part${index % 4}/file${index}.ts`;
  repo.git('switch', '-qc', branch);
  repo.commit(`Begin task ${index}`, { [file]: `export const begun = ${index};\n` });
  if (fate !== 'clean' && fate !== 'squashed')
    repo.write({ [file]: `export const further = ${index};\n`, [`notes/${index}.txt`]: `task ${index}\n` });
  const state = stateOf(repo);
  if (fate === 'committed') repo.commit(`Go on with task ${index}`);
  if (fate === 'stashed') repo.git('stash', '-qu');
  repo.git('reset', '-q', '--hard');
  repo.git('clean', '-qfd');
  repo.git('switch', '-q', 'main');
  if (fate === 'squashed') repo.git('merge', '-q', '--squash', branch);
  repo.commit(`Step ${index}`, { 'src/part3/file19.ts': `export const n = ${index + 100};\n` });
  return state;
}

/** So that no two repos have the same task. It edits git's files, since a rename by git would be on record. */
function renameTasks(repo: Repo, prefix: string) {
  const logs = repo.file('.git/logs/refs/heads');
  renameSync(join(logs, 'task'), join(logs, prefix));
  for (const name of ['.git/packed-refs', '.git/logs/HEAD'])
    repo.write({ [name]: readFileSync(repo.file(name), 'utf8').replaceAll('task/', `${prefix}/`) });
}

const storyOf = (serial: number, firstWritten: number) => ({
  title: `${VERBS[serial % VERBS.length]} the ${THINGS[serial % THINGS.length]} ${serial}`,
  written: new Date(firstWritten + serial * MINUTE_MS),
});

/**
 * Ten handoffs in each repo, of which nine name a branch that is not checked out. The tenth is on main with a dirty
 * tree, which in every other repo has been edited since.
 */
export function manyRepos(count: number) {
  const world = emptyWorld();
  const template = Repo.init(
    world.path('template'),
    { ...world.env },
    Object.fromEntries(
      Array.from({ length: 20 }, (_, index) => [
        `src/part${index % 4}/file${index}.ts`,
        `export const n = ${index};\n`,
      ]),
    ),
  );
  // Before any handoff was written.
  template.env.GIT_COMMITTER_DATE = new Date(Date.now() - 10 * DAY_MS).toISOString();
  const states = BRANCH_TASKS.map((fate, index) => leaveTask(template, fate, index));
  template.write({ 'src/part2/file18.ts': 'export const n = -1;\n', 'notes.txt': 'to do\n' });
  states.push(stateOf(template));
  template.git('gc', '-q');

  const files: string[] = [];
  const firstWritten = Date.now() - count * states.length * MINUTE_MS;
  for (let number = 0; number < count; number++) {
    const repo = new Repo(join(world.home, 'code', `repo${number}`), world.env);
    cpSync(template.path, repo.path, { recursive: true, preserveTimestamps: true });
    renameTasks(repo, `task${number}`);
    if (number % 2) repo.write({ 'notes.txt': 'edited since\n' });
    repo.git('status');
    for (const state of states) {
      const story = storyOf(files.length, firstWritten);
      files.push(
        writeMstack(
          world.home,
          { ...state, path: repo.path, branch: state.branch.replace('task', `task${number}`) },
          story,
        ),
      );
    }
  }
  return { world, files, shares: '5,5,90,10' };
}

/** A thousand handoffs, forty to a repo and all for what is checked out. Half were left before its last commit. */
export function fewRepos() {
  const world = emptyWorld();
  const files: string[] = [];
  const firstWritten = Date.now() - 1000 * MINUTE_MS;
  for (let number = 0; number < 25; number++) {
    const repo = world.codeRepo(`repo${number}`);
    for (const round of ['first', 'second']) {
      repo.commit(round, { 'b.txt': `${round} ${number}\n` });
      const state = stateOf(repo.write({ 'a.txt': `${round}\n`, 'notes.txt': `${round}\n` }));
      for (let left = 20; left > 0; left--)
        files.push(writeMstack(world.home, state, storyOf(files.length, firstWritten)));
    }
  }
  return { world, files, shares: '50,50,0,0' };
}

export function repoOf(files: number) {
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
