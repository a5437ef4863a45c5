// One made-up file for each kind of plain handoff. The expected values are model-labelled.
import { expect, test } from 'vitest';
import { ask } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const COMMITTED = new Date('2020-01-02T12:00:00Z');
const LABELS = JSON.parse(sample('plain/expected.json'));
/** Its branch is named only in a sentence, which is no label. */
const UNREAD_BRANCH = 'filter-by-height';

test.each(LABELS.map((label) => [label.file, label]))('%s is read as it is labelled', async (_, label) => {
  const repo = world.codeRepo();
  repo.commit('Pause', { [label.path]: sample(`plain/${label.file}`) }, COMMITTED);
  const { items } = await ask('report.list', { includesClosed: true });
  if (label.listed === false) return expect(items).toEqual([]);

  expect(items).toMatchObject([
    {
      path: repo.file(label.path),
      writtenAt: expect.stringContaining(label.date ?? '2020-01-02'),
      recorded: { branch: label.branch === UNREAD_BRANCH ? null : label.branch, commit: label.commit },
      openQuestions: label.question ? [expect.anything()] : [],
      row: { nextStep: label.next && expect.stringContaining(label.next) },
    },
  ]);
  expect(items[0].row.title.toLowerCase()).toContain(
    (label.title ?? /^# (.*)/m.exec(sample(`plain/${label.file}`))?.[1] ?? 'weaving').toLowerCase(),
  );
});
