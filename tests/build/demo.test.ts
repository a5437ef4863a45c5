import { expect, test } from 'vitest';
import { stageDemo } from '../../build/demo';
import { cli } from '../helpers/cli';
import { world } from '../helpers/setup';

test('the demo has every format, verdict and fate, merged tasks and a moved upstream', async () => {
  stageDemo(world.env);
  const all = await cli.list('--all');
  const fates = [];
  for (const { id } of all) fates.push((await cli.check(id)).changes.work.fate);
  const distinct = (values) => [...new Set(values)].sort();

  expect(distinct(all.map(({ format }) => format))).toEqual([
    'compound-engineering',
    'gsd',
    'gstack',
    'handoff-file',
    'hyperflow',
    'markdown',
    'mstack',
    'session',
    'subagent-mcp',
    'temp-note',
  ]);

  expect(distinct(all.map(({ drift }) => drift.verdict))).toEqual([
    'drifted',
    'in-sync',
    'needs-decision',
    'unknown',
  ]);

  expect(distinct(fates)).toEqual(['committed', 'edited', 'in-tree', 'lost', 'none', 'stashed', 'unknown']);

  expect(all.filter(({ merged }) => merged)).toHaveLength(2);
  const { id } = all.find(({ title }) => title === 'Fix CSV export quoting');
  const { checkpoints, revisions } = JSON.parse((await cli.run('history', id, '--json')).out);
  expect(checkpoints.filter(({ cause }) => cause === 'turn-end')).toHaveLength(3);
  expect(revisions).toHaveLength(2);
  expect(all.filter(({ remote }) => remote)).toMatchObject([{ remote: { ahead: 1, behind: 2 } }]);
});
