import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { hearEvent, recordTurn } from '../../electron/engine/turn';
import { CheckpointStore } from '../../electron/engine/work/checkpoints/store';
import { size } from '../../shared/wording';
import '../helpers/as-bundled';
import { writeHistory } from './agents';
import { runChecker, SYSTEMS } from './command-line';
import { ms, report, reportRatio, timed, timedInTurn } from './figures';
import { emptyWorld } from './loads';

const RUNS = 41;
const FILES = 40;
const TURNS_A_COMMIT = 10;

/** The median times of the checker, and of the hook after a turn that changed one file. */
function timeHook(world, repo: string, handoff: string, env = {}) {
  const input = JSON.stringify({ hook_event_name: 'Stop', cwd: repo });
  const store = new CheckpointStore(world.data, () => {});
  const before = store.inWorktree(repo).length;
  let serial = 0;
  const [checker, , hook] = timedInTurn(
    RUNS,
    () => runChecker(world, handoff),
    () => appendFileSync(`${repo}/src/part2/file18.ts`, `// ${Date.now()} ${serial++}\n`),
    () => world.run(['hook', 'claude'], { input, env }),
  );
  if (store.inWorktree(repo).length !== before + RUNS) throw new Error('A turn left no checkpoint');
  return [checker, hook];
}

export function turnHook({ usual, tenfold }) {
  for (const [figure, { world, files }] of [
    ['The turn hook, one file changed', usual()],
    ['The same, tenfold and beside 5 GB of transcripts', tenfold()],
  ]) {
    const env = { CLAUDE_CONFIG_DIR: world.path('turns/.claude'), CODEX_HOME: world.path('turns/.codex') };
    if (files.length > 1000) writeHistory(world.path('turns'), world.path('home/code/repo0'));
    const repo = world.path('home/code/repo1');
    for (const [system, variables] of SYSTEMS) {
      const [checker, hook] = timeHook(world, repo, files[19], { ...env, ...variables });
      reportRatio(figure + system, hook, checker, 1.2);
    }
    // Other benchmarks share the load.
    world.write(`${repo}/src/part2/file18.ts`, 'export const n = -1;\n');
    rmSync(`${world.data}/checkpoints.db`);
  }
}

/** Lines that compress about as well as source code does. */
function codeLines(count: number, random: () => number) {
  const name = () =>
    `${['read', 'user', 'total', 'price', 'index', 'parse'][random() % 6]}${(random() % 4000).toString(36)}`;
  return Array.from(
    { length: count },
    () => `  const ${name()} = await ${name()}(${name()}, ${random() % 100});\n`,
  );
}

/** Each turn rewrites ten lines in each of two files of 200, and every tenth commits. */
export async function manyTurns() {
  const world = emptyWorld();
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647);
  const files = Array.from({ length: FILES }, () => codeLines(200, random));
  const pathOf = (index: number) => `src/part${index % 4}/file${index}.ts`;
  const repo = world.repo(
    'long',
    Object.fromEntries(files.map((lines, index) => [pathOf(index), lines.join('')])),
  );
  repo.git('config', 'gc.auto', '0');
  const handoff = world.handoff(repo);
  const own = { ...process.env };
  let turns = 0;

  for (const total of [1000, 10_000]) {
    Object.assign(process.env, world.env);
    for (; turns < total; turns++) {
      for (const index of [random() % FILES, random() % FILES]) {
        files[index].splice(random() % 190, 10, ...codeLines(10, random));
        repo.write({ [pathOf(index)]: files[index].join('') });
      }
      if (turns % TURNS_A_COMMIT === TURNS_A_COMMIT - 1) repo.commit(`Turn ${turns}`);
      const {
        turns: [turn],
      } = hearEvent('claude', JSON.stringify({ hook_event_name: 'Stop', cwd: repo.path }));
      await recordTurn(turn, { bulk: 1e9, own: 1e9, all: 1e9 });
    }
    process.env = { ...own };
    const label = total.toLocaleString('en-US');
    const bytes = new CheckpointStore(world.data, () => {}).bytes;
    report(`The store after ${label} turns`, size(bytes), '', '1 GiB at most', bytes < 1 << 30);
    let handoffs;
    const status = () => ({ handoffs } = JSON.parse(world.cli('status', repo.path, '--json').out));
    const times = [timed(status), timed(status)].map(ms).join(', ');
    const isCalm = handoffs.length === 1 && !handoffs[0].hasLostWork;
    report('`status` then: the first, which follows them, and the next', times, '', 'no alarm', isCalm);
    const [checker, hook] = timeHook(world, repo.path, handoff);
    reportRatio(`The turn hook after ${label} turns`, hook, checker, 1.2);
    repo.commit('Timed');
    files[18] = readFileSync(repo.file(pathOf(18)), 'utf8').split(/(?<=\n)/);
  }
}
