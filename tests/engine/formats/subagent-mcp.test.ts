import { chownSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { repoKey, subagentKey, writeSubagentRecord } from '../../../build/scenario/formats';
import { trashFilesOf } from '../../../electron/engine/desk/trash';
import { recordKey } from '../../../electron/engine/formats/subagent-mcp/key';
import { readHandoff } from '../../../electron/engine/tasks/read/handoff';
import { cli } from '../../helpers/cli';
import { loadedDesk, parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { expectInOrder } from '../../helpers/text';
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

describe('a record is placed', () => {
  const repoNames = async () => (await cli.list()).map(({ repo }) => repo?.name);

  test.each([
    ["its repo's key", (repo) => repoKey(repo)],
    ["the key of its repo's folder", (repo) => recordKey('', repo.path)],
  ])('by %s', async (_, keyOf) => {
    world.codeRepo('api');
    record({}, keyOf(world.codeRepo('shop')));
    expect(await repoNames()).toEqual(['shop']);
  });

  test('by the key of a plain folder that was added', async () => {
    mkdirSync(world.path('plain'));
    await cli.run('add', 'plain');
    record({}, recordKey('', world.path('plain')));
    expect(await repoNames()).toEqual(['plain']);
  });

  test('nowhere if its key is of no known folder', async () => {
    world.codeRepo();
    record();
    expect(await repoNames()).toEqual([undefined]);
  });
});

test("other files in the records' folder are no handoffs", async () => {
  record({ content: 'Goal: a' });
  world.write(join(world.temp, 'subagent-mcp', 'state.json'), '{}');
  expect(await cli.titles()).toEqual(['a']);
});

test('on Windows a key has forward slashes, no trailing one, and lower case', () => {
  expect(recordKey('git-common:', 'C:\\Code\\Shop\\.git\\', 'win32')).toBe(
    subagentKey('git-common:c:/code/shop/.git'),
  );
});

test('elsewhere a key has no trailing slash, and keeps its case', () => {
  expect(recordKey('', '/Code/Shop/', 'linux')).toBe(subagentKey('/Code/Shop'));
});

test('the prompt of a record that names no swarm names none', async () => {
  const repo = world.codeRepo();
  expect(await cli.check(record({}, repoKey(repo)))).toMatchObject({
    drift: { basis: 'time' },
    prompt: expect.not.stringContaining('swarm'),
  });
});

test('the prompt has the trigger, the tool, four questions and swarm re-entry, within 600 characters', async () => {
  const repo = world.codeRepo();
  const { prompt, drift } = await cli.check(
    record({ content: `${content}\nThen call swarm(5).`, created_at: 1e12 }, repoKey(repo)),
  );
  expect(drift.verdict).toBe('drifted');
  expect(prompt).toMatch(/^resume handoff: call handoff-read for /);
  const [firstLine] = prompt.split('\n');
  expectInOrder(firstLine, [
    ...['exactly four questions', 'objective', 'blocker', 'preserve', 'next action', 'done-condition'],
    ...['swarm(5)', 'unread', 'drifted'],
  ]);
  expect(prompt.length - repo.path.length).toBeLessThan(600);
});

test.each([
  ['another session', 'b2', 'resumed'],
  ['its writer, after a compaction', 'a1', 'pending'],
])('a record that was read by %s (%s) is %s', async (_, session, state) => {
  record({ read_at: 1797760900000, read_by_session: session });
  expect(await cli.list()).toMatchObject([{ state }]);
});

test.each([
  ['that is vague', ['missing-goal', 'missing-done-condition', 'missing-next-action'], 'continue working'],
  ['with labels on one line', [], '**Goal:** a. Done when: b. Next step: c.'],
  ['with headings', [], '## Goal\n\na\n\n## Done condition\n\nb\n\n## Next action\n\n1. c'],
  ['that is long', ['too-long'], `${content}${' x'.repeat(2000)}`],
  ['with a secret', ['secret'], `${content}\n${FAKE_TOKEN}`],
  ['that is empty', ['missing-field'], ''],
])('content %s has the problems %j', async (_, expected, text) =>
  expect(codes(await cli.check(record({ content: text })))).toEqual(expected),
);

describe('an overflow file', () => {
  const NAME = `handoff-overflow-${KEY}-1.md`;
  const checkWith = (path) => cli.check(record({ content: 'Goal: a\nDone when: b', overflow_path: path }));
  const outside = () => world.write(NAME, 'Next action: from outside');

  test("is read from the record's own folder", async () => {
    expect((await checkWith(overflowFile('Next action: from the overflow'))).nextStep).toBe(
      'From the overflow',
    );
  });

  test.each([
    ['an absolute path', () => world.path(NAME)],
    ['a relative path', () => `../../${NAME}`],
    ['another name', () => world.write('private.md', 'Next action: private')],
  ])('is not read from elsewhere by %s', async (_, path) => {
    outside();
    expect(await checkWith(path())).toMatchObject({
      nextStep: null,
      problems: expect.arrayContaining([
        expect.objectContaining({ code: expect.stringContaining('overflow') }),
      ]),
    });
  });

  test('is neither read nor stored through a link', async () => {
    const file = record();
    symlinkSync(outside(), join(world.temp, 'subagent-mcp', NAME));
    expect((await checkWith(NAME)).nextStep).toBeNull();
    expect(readHandoff(file).handoff.files).toEqual([file]);
  });
});

test.runIf(isRoot)("another user's record is ignored", async () => {
  chownSync(record(), 12345, 12345);
  expect(await cli.list()).toEqual([]);
});

describe('the kept copy', () => {
  async function kept() {
    const overflow = overflowFile('More detail.');
    const file = record({ overflow_path: overflow });
    const [before] = await cli.list();
    const copy = join(world.data, 'kept', 'subagent-mcp', `handoff-${KEY}.json`);
    return { overflow, file, id: before.id, copy };
  }

  const clearTemp = () => rmSync(join(world.temp, 'subagent-mcp'), { recursive: true });

  test('goes to the Trash with the record and its overflow', async () => {
    const { overflow, file, id, copy } = await kept();
    const { desk } = await loadedDesk();
    expect(trashFilesOf(desk.entry(id))).toEqual([file, overflow, copy]);
  });

  test('stands in under the same id once the temp folder is cleared', async () => {
    const { id, copy } = await kept();
    clearTemp();
    const listed = await cli.list();
    expect(listed).toMatchObject([
      {
        id,
        path: copy,
        title: expect.stringContaining('cleared or lost'),
        prompt: expect.stringContaining(copy),
      },
    ]);
    expect(listed[0].prompt).not.toContain('handoff-read');
  });

  test('holds the content and the overflow', async () => {
    const { copy } = await kept();
    clearTemp();
    expect(JSON.parse(readFileSync(copy, 'utf8'))).toMatchObject({
      copy_version: 1,
      content,
      overflow_text: 'More detail.',
    });
  });
});
