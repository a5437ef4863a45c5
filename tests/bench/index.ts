import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { once } from '../../shared/memo';
import { hook, transcripts } from './agents';
import { hugeFile, list } from './command-line';
import { keepAllOpen, manyRepos } from './loads';
import { documents } from './documents';
import { badge, idle, launch, memory, search, stall } from './window';

const BENCHMARKS = {
  list,
  transcripts,
  hook,
  launch,
  memory,
  badge,
  idle,
  search,
  stall,
  hugeFile,
  documents,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}`);

const loads = [100, 1000].map((repos) => once(() => manyRepos(repos)));
const opened = loads.map((load) => once(() => keepAllOpen(load().world)));
process.on('SIGINT', () => process.exit(130));

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB, Node ${process.version}, ${execFileSync('git', ['--version']).toString()}`,
);
console.log('| Figure | Measured | Baseline | Target | |\n|---|---|---|---|---|');
for (const name of names) {
  // A benchmark takes the loads that it needs as its parameters.
  for (const open of opened.slice(0, BENCHMARKS[name].length)) await open();
  await BENCHMARKS[name](...loads);
}
