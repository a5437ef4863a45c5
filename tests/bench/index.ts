import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { once } from '../../shared/memo';
import { transcripts } from './agents';
import { hugeFile, list, oneRepo } from './command-line';
import { documents } from './documents';
import { fate } from './fate';
import { manyRepos } from './loads';
import { masking } from './masking';
import { manyTurns, turnHook } from './turns';
import { badge, idle, launch, memory, search, stall } from './window';

const BENCHMARKS = {
  list,
  oneRepo,
  turnHook,
  manyTurns,
  transcripts,
  fate,
  launch,
  memory,
  badge,
  idle,
  search,
  stall,
  hugeFile,
  documents,
  masking,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}`);

const loads = { usual: once(() => manyRepos(100)), tenfold: once(() => manyRepos(1000)) };
process.on('SIGINT', () => process.exit(130));

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB, Node ${process.version}, ${execFileSync('git', ['--version']).toString()}`,
);
console.log('| Figure | Measured | Baseline | Target | |\n|---|---|---|---|---|');
for (const name of names) await BENCHMARKS[name](loads);
