import { chownSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repoKey, subagentKey, writeSubagentRecord } from '../../../build/scenario/formats';
import { recordKey } from '../../../electron/engine/formats/subagent-mcp/key';
import { trashFilesOf } from '../../../electron/engine/desk/trash';
import { loadedDesk, parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, FAKE_TOKEN, isRoot, sample } from '../../helpers/world';

const { content } = JSON.parse(sample('subagent-mcp.json'));
const KEY = '0123456789abcdef';
const record = (values = {}, key = KEY) => writeSubagentRecord(world.temp, key, { content, ...values });
const overflowFile = (text, key = KEY) =>
  world.write(join(world.temp, 'subagent-mcp', `handoff-overflow-${key}-1797760800000.md`), text);

test('reads the sample', () => {
  expect(parsed(sample('subagent-mcp.json'), 'sample.json')).toMatchObject({
    format: 'subagent-mcp',
    title: 'Move sessions to Redis',
    writtenAt: '2026-12-20T10:00:00.000Z',
    nextStep: 'Port touch() in src/session.ts.',
    problems: [],
  });
});

test('is matched by either kind of key, and otherwise unplaced; other files there are no handoffs', () => {
  const [shop, api] = [world.codeRepo('shop'), world.codeRepo('api')];
  mkdirSync(world.path('plain'));
  world.cli('add', 'plain');
  record({ content: 'Goal: a' }, repoKey(shop));
  record({ content: 'Goal: b' }, recordKey('', api.path));
  record({ content: 'Goal: c' }, recordKey('', world.path('plain')));
  record({ content: 'Goal: d' });
  world.write(join(world.temp, 'subagent-mcp', 'state.json'), '{}');
  expect(Object.fromEntries(world.list().map(({ title, repo }) => [title, repo?.name]))).toEqual({
    a: 'shop',
    b: 'api',
    c: 'plain',
    d: undefined,
  });
});

test('keys use forward slashes, no trailing slash, and lower case on Windows only', () => {
  expect(recordKey('git-common:', 'C:\\Code\\Shop\\.git\\', 'win32')).toBe(
    subagentKey('git-common:c:/code/shop/.git'),
  );
  expect(recordKey('', '/Code/Shop/', 'linux')).toBe(subagentKey('/Code/Shop'));
});

test('the prompt has the trigger, the tool, four questions and swarm re-entry, within 600 characters', () => {
  const repo = world.codeRepo();
  expect(world.check(record({}, repoKey(repo)))).toMatchObject({
    drift: { basis: 'time' },
    prompt: expect.not.stringContaining('swarm'),
  });
  const { prompt, drift } = world.check(
    record({ content: `${content}\nThen call swarm(5).`, created_at: 1e12 }, repoKey(repo)),
  );
  expect(drift.verdict).toBe('drifted');
  expect(prompt).toMatch(
    /^resume handoff: call handoff-read for .*exactly four questions.*objective.*blocker.*preserve.*next action.*done-condition.*swarm\(5\).*unread.*drifted/,
  );
  expect(prompt.length - repo.path.length).toBeLessThan(600);
});

test.each([
  ['another session', 'b2', 'resumed'],
  ['its writer, after a compaction', 'a1', 'pending'],
])('a record that was read by %s', (_, session, state) => {
  record({ read_at: 1797760900000, read_by_session: session });
  expect(world.list()).toMatchObject([{ state }]);
});

test.each([
  ['continue working', ['missing-goal', 'missing-done-condition', 'missing-next-action']],
  ['**Goal:** a. Done when: b. Next step: c.', []],
  ['## Goal\n\na\n\n## Done condition\n\nb\n\n## Next action\n\n1. c', []],
  [`${content}${' x'.repeat(2000)}`, ['too-long']],
  [`${content}\n${FAKE_TOKEN}`, ['secret']],
  ['', ['missing-field']],
])('content %#', (text, expected) => expect(codes(world.check(record({ content: text })))).toEqual(expected));

test("overflow is read only from the record's own folder", () => {
  const short = 'Goal: a\nDone when: b';
  expect(
    world.check(record({ content: short, overflow_path: overflowFile('Next action: from the overflow') }))
      .nextStep,
  ).toBe('From the overflow');
  const name = `handoff-overflow-${KEY}-1.md`;
  const outside = world.write(name, 'Next action: from outside');
  for (const path of [outside, `../../${name}`, world.write('private.md', 'Next action: private')]) {
    expect(world.check(record({ content: short, overflow_path: path }))).toMatchObject({
      nextStep: null,
      problems: expect.arrayContaining([
        expect.objectContaining({ code: expect.stringContaining('overflow') }),
      ]),
    });
  }
  symlinkSync(outside, join(world.temp, 'subagent-mcp', name));
  expect(world.check(record({ content: short, overflow_path: name })).nextStep).toBeNull();
});

test.runIf(isRoot)("another user's record is ignored", () => {
  chownSync(record(), 12345, 12345);
  expect(world.list()).toEqual([]);
});

test('once the temp folder is cleared, the kept copy stands in under the same id', async () => {
  const overflow = overflowFile('More detail.');
  const file = record({ overflow_path: overflow });
  const [before] = world.list();
  const copy = join(world.data, 'kept', 'subagent-mcp', `handoff-${KEY}.json`);
  const { desk } = await loadedDesk();
  expect(trashFilesOf(desk.entry(before.id))).toEqual([file, overflow, copy]);

  rmSync(join(world.temp, 'subagent-mcp'), { recursive: true });
  const [after, ...others] = world.list();
  expect([after, others]).toMatchObject([
    {
      id: before.id,
      path: copy,
      title: expect.stringContaining('cleared or lost'),
      prompt: expect.stringContaining(copy),
    },
    [],
  ]);
  expect(after.prompt).not.toContain('handoff-read');
  expect(JSON.parse(readFileSync(copy, 'utf8'))).toMatchObject({
    copy_version: 1,
    content,
    overflow_text: 'More detail.',
  });
});
