import { stateOf, writeMstack } from '../../build/scenario/mstack';
import { median, ms, report, reportRatio, timed } from './figures';
import { emptyWorld } from './loads';

const FILES_PER_COMMIT = 4;
const WIPED_EVERY = 20;

const pathOf = (index: number) => `src/p${index % 50}/d${Math.floor(index / 1000)}/file${index}.ts`;
const linesOf = (name: string, index: number, count: number) =>
  Array.from({ length: count }, (_, line) => `export const ${name}${index}_${line} = ${line};\n`).join('');
/** Even files were there before the work, and odd ones are new. */
const before = (index: number) => (index % 2 ? '' : linesOf('old', index, 30));
const asLeft = (index: number) => before(index) + linesOf('work', index, 10);

/** Work on `count` files, which later commits take in four at a time: a third with more lines, and some not at all. */
function scatteredWork(count: number) {
  const world = emptyWorld();
  const indexes = [...Array(count).keys()];
  const filesOf = (some: number[], textOf) =>
    Object.fromEntries(some.map((each) => [pathOf(each), textOf(each)]));
  const repo = world.repo('work', null);
  repo.git('config', 'gc.auto', '0');
  repo.write(filesOf(indexes.filter(before), before)).commit('Start');
  const file = writeMstack(world.home, stateOf(repo.write(filesOf(indexes, asLeft))));
  world.cli('check', file);

  const commits = indexes.map((index) => {
    const text = asLeft(index) + (index % 3 ? '' : linesOf('later', index, 3));
    const start = `commit refs/heads/main\ncommitter agent <agent@example.com> now\ndata 5\nLater\n`;
    return [
      index % FILES_PER_COMMIT ? '' : start,
      index ? '' : `from ${repo.head()}\n`,
      index % WIPED_EVERY === 1 ? '' : `M 100644 inline ${pathOf(index)}\ndata ${text.length}\n${text}\n`,
    ].join('');
  });
  repo.bytes(['fast-import', '--quiet', '--date-format=now'], {}, commits.join(''));
  repo.git('reset', '-q', '--hard');
  repo.git('clean', '-qfd');
  repo.git('gc', '-q');
  return { world, file };
}

function timeFates(count: number, runs: number) {
  const { world, file } = scatteredWork(count);
  const run = () => {
    const { files } = world.check(file).changes.work;
    const found = ['committed', 'lost'].map((fate) => files.filter((each) => each.fate === fate).length);
    if (String(found) !== String([count - count / WIPED_EVERY, count / WIPED_EVERY]))
      throw new Error(`The fates are wrong: ${found} committed and lost, of ${count}`);
  };
  return median(Array.from({ length: runs }, () => timed(run)));
}

export function fate() {
  const usual = timeFates(2000, 5);
  report('The fate of 2,000 files over 500 commits', ms(usual), '', '2 s at most', usual <= 2000);
  reportRatio('The same, tenfold', timeFates(20_000, 3), usual, 12);
}
