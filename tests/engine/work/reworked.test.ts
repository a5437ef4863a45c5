import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { turn } from '../../helpers/snapshots';
import { BASE, lines, paused, rules, wipeTree } from '../../helpers/work';

const STUB =
  'export function tax(n) {\n  // TODO rate by country\n  throw new Error("not implemented");\n}\n';
const TAX = 'export function tax(n) {\n  return Math.round(n * 0.2);\n}\n';
const TIGHT =
  "import {dim} from './dim'\nexport const lamp = {watts:12, colour:'amber'}\nif(level>3) dim(lamp,'half')\n";
const FORMATTED =
  'import { dim } from "./dim";\nexport const lamp = {\n  watts: 12,\n  colour: "amber",\n};\nif (level > 3)\n  dim(lamp, "half");\n';
const DRAFT = 'The lamp turn on at dusk\nIt switch off at dawn\n';
const PROSE = 'The lamp turns on at dusk.\nIt switches off at dawn.\n';

const REWORKS = [
  ['a stub in a new file is implemented', { 'c.js': STUB }, { 'c.js': TAX }],
  ['a stub in an old file is implemented', { 'a.txt': `${BASE}// TODO\n` }, { 'a.txt': BASE + TAX }],
  ['a new file is formatted', { 'c.js': TIGHT }, { 'c.js': FORMATTED }],
  ['an edit is formatted', { 'a.txt': BASE + TIGHT }, { 'a.txt': BASE + FORMATTED }],
  ['prose is reworded', { 'a.txt': BASE + DRAFT }, { 'a.txt': BASE + PROSE }],
  [
    'Japanese is reworded',
    { 'a.txt': `${BASE}灯台は夕方に点灯する\n` },
    { 'a.txt': `${BASE}灯台は夕方に点灯します\n` },
  ],
  [
    'a value is tuned again',
    { 'a.txt': BASE.replace('tide 3\n', 'tide 300\n') },
    { 'a.txt': BASE.replace('tide 3\n', 'ebb\n') },
  ],
  ['names are changed', { 'a.txt': BASE + rules('lamp') }, { 'a.txt': BASE + rules('light') }],
  ['a file is renamed and formatted', { 'c.js': TIGHT }, { 'c.js': null, 'd.js': FORMATTED }],
  ['a picture is made anew', { 'c.png': '\0one' }, { 'c.png': '\0two' }],
];

const write = (repo, files) => {
  for (const [name, content] of Object.entries(files))
    if (content === null) repo.remove(name);
    else repo.write({ [name]: content });
};

describe.each(REWORKS)('it is no loss when %s', (_, first, second) => {
  test('unseen, before and after its commit', async () => {
    const { repo, file } = await paused(first);
    write(repo, second);
    // A list takes no checkpoint.
    expect(await cli.list()).toMatchObject([
      { hasLostWork: false, prompt: expect.not.stringContaining('rescue') },
    ]);
    const at = repo.commit('Work');
    expect(await cli.check(file)).toMatchObject({
      hasLostWork: false,
      changes: { work: { fate: 'committed', at } },
    });
  });

  test('in turns', async () => {
    const { repo, file } = await paused(first);
    await turn(repo, second);
    expect(await cli.check(file)).toMatchObject({ removals: [], changes: { work: { fate: 'edited' } } });
    await turn(repo, () => repo.commit('Work'));
    expect(await cli.check(file)).toMatchObject({ removals: [], changes: { work: { fate: 'committed' } } });
  });
});

test('a rename that is tried and undone, beside new lines that stay, is no loss', async () => {
  const old = lines('moor the boat', 60);
  const repo = world.repo('shop', { 'a.txt': old });
  const file = world.handoff(repo);
  await turn(repo, { 'a.txt': old.replaceAll('boat', 'ship') + TIGHT });
  await turn(repo, { 'a.txt': old + TIGHT });
  expect(await cli.check(file)).toMatchObject({ hasLostWork: false, removals: [] });
});

test('work that keeps none of its first words is followed turn by turn, into a squash', async () => {
  const { repo, file } = await paused({ 'c.txt': lines('one', 10) }, (repo) =>
    repo.git('switch', '-qc', 'buoy'),
  );
  await turn(repo, { 'c.txt': rules('two') });
  await turn(repo, { 'c.txt': null, 'd.txt': rules('two') });
  await turn(repo, { 'd.txt': rules('three') });
  await turn(repo, () => repo.commit('Work'));
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', '--squash', 'buoy');
  const at = repo.commit('Buoy');
  repo.git('branch', '-qD', 'buoy');
  expect(await cli.check(file)).toMatchObject({
    hasLostWork: false,
    merged: { into: 'main' },
    changes: { work: { fate: 'committed', at } },
  });
});

test('work that was stashed, applied and finished in one turn is no dropped stash', async () => {
  const { repo, file } = await paused({ 'a.txt': `${BASE}// TODO\n` });
  await turn(repo, () => repo.git('stash'));
  expect((await cli.check(file)).changes.work.fate).toBe('stashed');
  await turn(repo, () => [repo.git('stash', 'pop'), repo.commit('Tax', { 'a.txt': BASE + TAX })]);
  expect(await cli.check(file)).toMatchObject({ hasLostWork: false, removals: [] });
});

test.each([
  ['a reset', (repo) => wipeTree(repo)],
  ['a checkpoint', (repo) => turn(repo, () => repo.git('checkout', '.'))],
])('other work of the same shape in its place is no rework once %s has shown the wipe', async (_, wipe) => {
  const { repo, now } = await paused({ 'a.txt': BASE + rules('lamp') });
  await wipe(repo);
  repo.write({ 'a.txt': BASE + rules('bell') });
  expect(await now()).toMatchObject({ row: { isLost: true }, work: { fate: 'lost' } });
});

test('giving up a merge with conflicts loses nothing', async () => {
  const repo = world.repo();
  repo.worktree(world.path('linked'), 'side').commit('Theirs', { 'a.txt': 'theirs\n' });
  repo.commit('Ours', { 'a.txt': 'ours\n' });
  world.handoff(repo);
  await turn(repo, () => expect(() => repo.git('merge', 'side')).toThrow());
  await turn(repo, () => repo.git('merge', '--abort'));
  expect(await cli.list()).toMatchObject([{ hasLostWork: false, removals: [] }]);
});
