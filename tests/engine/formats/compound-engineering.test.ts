import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { loadedDesk, parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, sample } from '../../helpers/world';

const FOLDER = `compound-engineering-${process.getuid?.() ?? 0}`;

function save({ name = 'shop', temp = world.temp, change = (text) => text } = {}) {
  const repo = world.repo(name);
  const text = sample('compound-engineering.md')
    .replace('"/home/me/code/shop"', JSON.stringify(repo.path))
    .replace(/head: .*/, `head: "${repo.head()}"`);
  return {
    repo,
    file: world.write(join(temp, FOLDER, 'ce-handoff', `${name}-3f9c2ab`, 'gift-cards.md'), change(text)),
  };
}

const reboot = () => rmSync(join(world.temp, FOLDER), { recursive: true });

test('is read, and compared by its head', async () => {
  const { repo, file } = save();
  repo.commit('Work');
  expect(await cli.list()).toMatchObject([
    {
      format: 'compound-engineering',
      title: 'Gift card balances',
      writtenAt: '2026-12-20T09:30:00.000Z',
      repo: { path: repo.path },
      nextStep: 'Show the balance beside the total.',
      drift: { basis: 'commit', summary: '1 new commit' },
      prompt: expect.stringContaining(`Read ${file} completely`),
      problems: [],
    },
  ]);
});

test("is found in the system's temp folder, whatever TMPDIR says", () => {
  save({ temp: world.path('system') });
  const { out } = world.run(['list', '--json'], { env: { HANDOFF_DESK_SYSTEM_TEMP: world.path('system') } });
  expect(JSON.parse(out).handoffs).toHaveLength(1);
});

test('outlasts a reboot with its id and its mark', async () => {
  const { file } = save();
  const { desk, idOf } = await loadedDesk();
  const id = idOf(file);
  await desk.mark([id], { resumedAt: new Date().toISOString() });
  reboot();
  expect(await cli.list()).toMatchObject([{ id, state: 'resumed' }]);
});

test('after a reboot, the prompt points at an exact copy, which says that it is one', async () => {
  const text = readFileSync(save().file, 'utf8');
  await cli.list();
  reboot();
  const [copy] = await cli.list();
  expect(copy.prompt).toContain(copy.path);
  expect(codes(copy)).toEqual(['cleared-or-lost']);
  expect(readFileSync(copy.path, 'utf8')).toBe(text);
});

test("a file of the same name, in another repo or after a reboot, does not take a copy's place", async () => {
  save();
  save({ name: 'till', change: (text) => text.replace('Gift card balances', 'Receipts') });
  await cli.list();
  reboot();
  save({ change: (text) => text.replace('12-20', '12-22').replace('Gift card balances', 'Refunds') });
  expect(await cli.titles('--all')).toEqual(['Gift card balances', 'Receipts', 'Refunds']);
});

test('a link in the shared folder is not followed', async () => {
  symlinkSync(world.write('private.md', '# Private'), join(dirname(save().file), 'link.md'));
  expect(await cli.titles()).toEqual(['Gift card balances']);
});

test('one that was saved in a repo is known by its contract', async () => {
  world.codeRepo().write({ 'docs/handoffs/gift-cards.md': sample('compound-engineering.md') });
  expect(await cli.list()).toMatchObject([{ format: 'compound-engineering' }]);
});

test('one with a focus to resume is not finished, whatever its state says', () => {
  const read = (keys) => parsed(`---\nartifact_contract: ce-handoff/v1\n${keys}---\nStatus: done\n`, 'x.md');
  expect(read('').saysDone).toBe(true);
  expect(read('resume_focus: Ship it\n')).toMatchObject({ nextStep: 'Ship it', saysDone: undefined });
});
