import { expect, test } from 'vitest';
import { blocksOf, parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, sample } from '../../helpers/world';

const TASK = sample('hyperflow/split-invoices/task.md');
const TABLE = sample('hyperflow/split-invoices/handoff.md');
const FILE = '.hyperflow-handoff/split-invoices/handoff.md';

function read(table: string) {
  world.write(FILE.replace('handoff.md', 'task.md'), TASK);
  return parsed(table, FILE);
}

test('the sample gives its title, next task and checks', () => {
  const handoff = read(TABLE);
  expect(handoff).toMatchObject({
    title: 'Split invoices by currency',
    nextStep: expect.stringMatching(/^T2/),
    gates: [{ command: 'npm test' }, { command: 'npm run lint' }],
    problems: [],
  });
});

test("the sample's overview leads with its progress", async () => {
  const [progress] = await blocksOf(read(TABLE));
  expect(progress.heading).toBe('1 of 2 tasks done');
});

test.each([
  'status',
  'task_pointer',
  'source_branch',
  'build_branch',
  'base_ref',
  'head_ref',
  'created',
  'updated',
  'result',
  'checks',
  'commits',
])('%s must be there, in lower case, with a value', (key) => {
  for (const row of [`| ${key} | |`, `| ${key.toUpperCase()} | x |`]) {
    const { problems } = read(TABLE.replace(new RegExp(`\\| ${key} .*`), row));
    expect(problems).toContainEqual(
      expect.objectContaining({
        code: 'missing-field',
        line: expect.any(Number),
        message: expect.stringContaining(`"${key}"`),
      }),
    );
  }
});

test.each([
  ['| status | `planned` |\n| `commits` | a subject with no hash |', []],
  ['| status | built |', ['pending-head']],
  ['| status | finished |', ['pending-head', 'bad-status']],
  ['| task_pointer | task.md |', ['bad-pointer']],
  ['| base_ref | HEAD~1 |', ['moving-ref']],
])('the last duplicate wins: %s', (rows, expected) =>
  expect(codes(read(`${TABLE}${rows}\n`))).toEqual(expected),
);
