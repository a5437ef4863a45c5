import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { CLI } from '../helpers/world';
import { median, ms, report, reportRatio, timed, timedInTurn } from './figures';
import { emptyWorld, manyRepos } from './loads';

const CHECKS_PER_RUN = 11;

export const runChecker = (world, file: string) =>
  execFileSync(process.execPath, ['tests/bench/checker.mjs', file], { env: world.env });

/** Throws unless each handoff is listed with the verdict that its story calls for. */
function verify(json: string, count: number) {
  const { handoffs } = JSON.parse(json);
  const found = [
    ({ drift }) => drift.verdict === 'in-sync',
    ({ drift }) => drift.verdict === 'drifted',
    ({ drift }) => drift.branch === 'changed',
    ({ merged }) => merged,
  ].map((test) => (handoffs.filter(test).length / count) * 100);
  if (String(found) !== '5,5,90,10') throw new Error(`The list is wrong: ${found} per cent`);
}

/** The median time of the list, and that of the checker on each handoff in turn. */
function listWithoutCache({ world, files }, runs: number) {
  const [lists, checks] = [[], []];
  for (let run = 0; run < runs; run++) {
    for (let index = 0; index < CHECKS_PER_RUN; index++)
      checks.push(timed(() => runChecker(world, files[checks.length * 13])));
    const env = { HANDOFF_DESK_HOME: world.path('cold') };
    rmSync(env.HANDOFF_DESK_HOME, { recursive: true, force: true });
    let out = '';
    lists.push(timed(() => (out = world.run(['list', '--all', '--json'], { env }).out)));
    verify(out, files.length);
  }
  return [median(lists), median(checks) * files.length];
}

function reportList(figure: string, load) {
  const [time, baseline] = listWithoutCache(load, 5);
  const factor = baseline / time;
  report(figure, `${ms(time)}, ${factor.toFixed(0)}x faster`, ms(baseline), '50x faster', factor >= 50);
  return time;
}

export function list({ usual, tenfold }) {
  const time = reportList('`list --all --json`, no cache', usual());
  reportRatio('The same, tenfold', listWithoutCache(tenfold(), 3)[0], time, 12);
  reportList('The same, where no parked task had uncommitted work', manyRepos(100, { isParkedClean: true }));
}

export function oneRepo({ usual }) {
  const { world, files } = usual();
  world.cli('list');
  const [cwd, file] = [world.path('home/code/repo1'), files[19]];
  const input = JSON.stringify({ hook_event_name: 'SessionStart', cwd });
  const run =
    (...args: string[]) =>
    () => {
      if (!world.run(args, { cwd, input }).out.includes('Drifted'))
        throw new Error(`${args[0]} has no verdict`);
    };
  const commands = {
    '`status`': run('status'),
    'The start hook': run('hook', 'claude'),
    '`check FILE`': run('check', file),
  };
  const [baseline, ...times] = timedInTurn(21, () => runChecker(world, file), ...Object.values(commands));
  Object.keys(commands).forEach((figure, index) => reportRatio(figure, times[index], baseline, 2));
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
