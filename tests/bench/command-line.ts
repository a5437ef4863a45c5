import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { CLI } from '../helpers/world';
import { writeSessions } from './sessions';
import { median, ms, report, reportRatio, timed, timedInTurn } from './figures';
import { emptyWorld, fewRepos } from './loads';

const CHECKS_PER_RUN = 3;
const TRANSCRIPTS_PER_HANDOFF = 0.3;

export const runChecker = (world, file: string) =>
  execFileSync(process.execPath, ['tests/bench/checker.mjs', file], { env: world.env });

/** Throws unless each handoff is listed with the verdict that its story calls for. */
function verify(json: string, count: number, shares: string) {
  const { handoffs } = JSON.parse(json);
  const found = [
    ({ drift }) => drift.verdict === 'in-sync',
    ({ drift }) => drift.verdict === 'drifted',
    ({ drift }) => drift.branch === 'changed',
    ({ merged }) => merged,
  ].map((test) => (handoffs.filter(test).length / count) * 100);
  if (String(found) !== shares) throw new Error(`The list is wrong: ${found} per cent`);
}

/** The shells that start git exist only on Linux. */
export const SYSTEMS = [
  ['', {}],
  [', without the shells', { HANDOFF_DESK_NO_SHELLS: '1' }],
];

/** The median time of each list, and that of the checker on each handoff in turn. */
function timeLists({ world, files, shares }, runs: number, systems = SYSTEMS) {
  const checks = [];
  const rounds = Array.from({ length: runs }, () =>
    systems.flatMap(([, variables]) => {
      const env = { ...variables, HANDOFF_DESK_HOME: world.path('cold') };
      rmSync(env.HANDOFF_DESK_HOME, { recursive: true, force: true });
      return ['empty', 'again'].map(() => {
        for (let index = 0; index < CHECKS_PER_RUN; index++)
          checks.push(timed(() => runChecker(world, files[(checks.length * 13) % files.length])));
        let out = '';
        const time = timed(() => (out = world.run(['list', '--all', '--json'], { env }).out));
        verify(out, files.length, shares);
        return time;
      });
    }),
  );
  return [
    median(checks) * files.length,
    ...rounds[0].map((_, index) => median(rounds.map((round) => round[index]))),
  ];
}

function reportLists(name: string, load) {
  const [baseline, ...times] = timeLists(load, 5);
  for (const [index, time] of times.entries()) {
    const [state, least] = index % 2 ? ['again', 80] : ['empty data folder', 30];
    const factor = baseline / time;
    const figure = `${name}, ${state}${SYSTEMS[index >> 1][0]}`;
    report(
      figure,
      `${ms(time)}, ${factor.toFixed(0)}x faster`,
      ms(baseline),
      `${least}x faster`,
      factor >= least,
    );
  }
  return times;
}

export function list({ usual, tenfold }) {
  const [empty, again] = reportLists('`list --all --json`', usual());
  const [, ...times] = timeLists(tenfold(), 1, SYSTEMS.slice(0, 1));
  reportRatio('Tenfold, empty data folder', times[0], empty, 12);
  reportRatio('Tenfold, again', times[1], again, 12);
  reportLists('The same in 25 repos', fewRepos());
}

export function oneRepo({ usual, tenfold }) {
  for (const [name, { world, files }, most] of [
    ['', usual(), 2],
    [', tenfold', tenfold(), 3],
  ]) {
    const agents = writeSessions(world, files.length * TRANSCRIPTS_PER_HANDOFF);
    const base = { ...agents, HANDOFF_DESK_HOME: world.path('sessions/data') };
    world.run(['list'], { env: base });
    const [cwd, file] = [world.path('home/code/repo1'), files[19]];
    const input = JSON.stringify({ hook_event_name: 'SessionStart', cwd, session_id: 'new' });
    const commands = {
      '`status`': ['status'],
      'The start hook': ['hook', 'claude'],
      '`check FILE`': ['check', file],
    };
    const runs = Object.entries(commands).flatMap(([figure, args]) =>
      SYSTEMS.map(([system, variables]) => ({
        figure: figure + name + system,
        run() {
          const { out } = world.run(args, { cwd, input, env: { ...base, ...variables } });
          if (!out.includes('Drifted')) throw new Error(`${args[0]} has no verdict`);
        },
      })),
    );
    const [baseline, ...times] = timedInTurn(
      21,
      () => runChecker(world, file),
      ...runs.map(({ run }) => run),
    );
    runs.forEach(({ figure }, index) => reportRatio(figure, times[index], baseline, most));
  }
}

export function hugeFile() {
  const world = emptyWorld();
  const repo = world.repo();
  // `maxRSS` would start from the size of the benchmark's own process.
  const probe = world.write(
    'peak.cjs',
    `process.on('exit', () => console.log(/VmHWM:\\s*(\\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1] / 1024));`,
  );
  const peak = () =>
    Number(
      execFileSync(process.execPath, ['-r', probe, CLI, 'fingerprint', repo.path], { env: world.env })
        .toString()
        .split('\n')[1],
    );
  const clean = peak();
  const block = randomBytes(16 << 20);
  for (let count = 0; count < 64; count++) appendFileSync(repo.file('huge.bin'), block);
  const huge = peak();
  repo.remove('huge.bin');
  report(
    'Fingerprint with a 1 GiB file, peak memory',
    `${huge.toFixed(0)} MB`,
    `${clean.toFixed(0)} MB`,
    '100 MB more at most',
    huge - clean <= 100,
  );
}
