import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { CLI } from '../helpers/world';
import { median, ms, report, timed } from './figures';
import { emptyWorld } from './loads';

const SAMPLE_EVERY = 19;

/** What upstream's checker does for one handoff: a Node process, and four git calls. */
const ONE_CHECK = `
  const { execFileSync } = require('node:child_process'), { readFileSync } = require('node:fs');
  const cwd = /Repository: (\\S+)/.exec(readFileSync(process.argv[2], 'utf8'))[1];
  const git = (...args) => execFileSync('git', args, { cwd });
  git('branch', '--show-current');
  git('rev-parse', 'HEAD');
  const hash = require('node:crypto').createHash('sha256').update(git('diff', '--binary', 'HEAD'));
  for (const name of String(git('ls-files', '-o', '--exclude-standard', '-z')).split('\\0').filter(Boolean)) hash.update(readFileSync(cwd + '/' + name));
  console.log(hash.digest('hex'));`;

function listWithoutCache({ world, files }, runs: number) {
  const times = Array.from({ length: runs }, () => {
    rmSync(world.path('cold'), { recursive: true, force: true });
    let out = '';
    const time = timed(
      () => (out = world.run(['list', '--all'], { env: { HANDOFF_DESK_HOME: world.path('cold') } }).out),
    );
    const counts = [/● In sync/g, /▲ Drifted/g].map((verdict) => out.match(verdict)?.length);
    if (counts.some((count) => count !== files.length / 2))
      throw new Error(`The list is wrong: ${counts} of ${files.length}`);
    return time;
  });
  return median(times);
}

export function list(usual, tenfold) {
  const { world, files } = usual();
  const script = world.write('one-check.cjs', ONE_CHECK);
  const sample = files.filter((_, index) => index % SAMPLE_EVERY === 0);
  const baseline =
    median(
      sample.map((file) => timed(() => execFileSync(process.execPath, [script, file], { env: world.env }))),
    ) * files.length;
  const small = listWithoutCache(usual(), 5);
  report(
    '`list --all`, no cache',
    `${ms(small)}, ${(baseline / small).toFixed(0)}x faster`,
    ms(baseline),
    '30x faster',
    baseline / small >= 30,
  );
  const large = listWithoutCache(tenfold(), 3);
  report(
    'The same, tenfold',
    `${ms(large)}, ${(large / small).toFixed(1)}x`,
    ms(small),
    '12x at most',
    large / small <= 12,
  );
}

export function hugeFile() {
  const world = emptyWorld();
  const repo = world.repo();
  const probe = world.write(
    'peak.cjs',
    `process.on('exit', () => console.log(process.resourceUsage().maxRSS / 1024));`,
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
