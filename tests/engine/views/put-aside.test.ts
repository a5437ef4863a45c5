import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { copiesOf, Trashed } from '../../../electron/engine/desk/trash';
import { DORMANT_MS } from '../../../shared/handoff';
import { cli } from '../../helpers/cli';
import { openRows, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { hoursAgo } from '../../helpers/stories';

const pinned = async () => (await cli.list()).flatMap(({ isPinned, id }) => (isPinned ? id : []));

test('a pin passes to the handoff that takes its place, and can be taken off there', async () => {
  const repo = world.repo();
  world.handoff(repo, { written: hoursAgo(2) });
  const { engine, checkedRow } = await startedEngine();
  await engine.call('handoff.pin', { id: (await checkedRow()).id, isPinned: true });
  const { id } = await cli.check(world.handoff(repo));
  expect(await pinned()).toEqual([id]);
  await engine.call('desk.refresh', undefined);
  await engine.call('handoff.pin', { id, isPinned: false });
  expect(await pinned()).toEqual([]);
});

test('another task that is written over a snoozed one is awake', async () => {
  const repo = world.codeRepo().write({ 'HANDOFF.md': '# First' });
  const { engine, checkedRow } = await startedEngine();
  const until = hoursAgo(-24).toISOString();
  await engine.call('rows.snooze', { ids: [(await checkedRow()).id], until });
  expect(await cli.list()).toMatchObject([{ snoozedUntil: until }]);
  repo.write({ 'HANDOFF.md': '# Second' });
  expect(await cli.list()).toMatchObject([
    { title: 'Second', snoozedUntil: null },
    { title: 'First', snoozedUntil: until },
  ]);
});

test.each([
  ['dated', '# Old\n\nDate: 2026-01-03\n'],
  ['undated', '# Old\n'],
])('in a fresh clone, a handoff that is %s was last touched when it was committed', async (_, text) => {
  const repo = world.codeRepo();
  repo.commit('Pause', { 'HANDOFF.md': text }, new Date('2026-01-03'));
  const isDormant = async () => Date.now() - (await openRows())[0].touchedAt > DORMANT_MS;
  expect(await isDormant()).toBe(true);
  repo.write({ 'HANDOFF.md': `${text}\nEdited today.\n` });
  expect(await isDormant()).toBe(false);
});

describe('a note', () => {
  async function noted() {
    const { repo, file } = world.dirty();
    const { engine, checkedRow } = await startedEngine();
    await engine.call('handoff.setNote', { id: (await checkedRow()).id, text: ' Staging is down ' });
    return { repo, file };
  }

  test('reaches the prompt', async () => {
    const { file } = await noted();
    expect(await cli.check(file)).toMatchObject({
      note: 'Staging is down',
      prompt: expect.stringContaining('A note from me: Staging is down.'),
    });
  });

  test('is shown by status', async () => {
    const { repo } = await noted();
    expect((await cli.run('status', repo.path)).out).toContain('Your note: Staging is down');
  });

  test('is carried into a continuation', async () => {
    const { file } = await noted();
    expect(readFileSync((await cli.run('new', '--from', file)).out.trim(), 'utf8')).toContain(
      'Staging is down',
    );
  });
});

test('an answer to a question that is no longer asked is refused', async () => {
  world.dirty('shop', { question: 'which delimiter?' });
  const { engine, checkedRow } = await startedEngine();
  const answering = engine.call('handoff.answer', {
    target: (await checkedRow()).id,
    question: 'Another?',
    text: 'Yes',
  });
  await expect(answering).rejects.toThrow('no longer asks that');
});

function trashedFile() {
  const file = world.write('note.md', 'Mine');
  const { mtime } = statSync(file);
  const trashed = new Trashed();
  trashed.keep('id', copiesOf([file]));
  renameSync(file, world.path('in-trash'));
  return { file, mtime, trashed };
}

test('a trashed file comes back with its time', async () => {
  const { file, mtime, trashed } = trashedFile();
  await trashed.putBack('id');
  expect(readFileSync(file, 'utf8')).toBe('Mine');
  expect(statSync(file).mtime).toEqual(mtime);
});

test('a trashed file does not come back over a newer one', async () => {
  const { file, trashed } = trashedFile();
  writeFileSync(file, 'Newer');
  await expect(trashed.putBack('id')).rejects.toThrow("Put it back from the system's Trash");
  expect(readFileSync(file, 'utf8')).toBe('Newer');
});
