// The JSON that scripts rely on.
import { expect, test } from 'vitest';
import { snapshotted } from '../helpers/desk';
import { world } from '../helpers/setup';

/** A handoff whose work has been committed since, with one more file. */
async function committed() {
  const { repo, file } = await snapshotted('shop', {
    written: new Date('2026-12-20T13:30Z'),
    question: 'quote empty cells? Recommended: no.',
  });
  const recorded = { branch: 'main', commit: repo.head(), fingerprint: repo.fingerprint() };
  const sha = repo.write({ 'b.txt': 'b' }).commit('Finish');
  return { repo, file, recorded, sha };
}

test('list --json gives every field of a handoff', async () => {
  const { repo, file, recorded } = await committed();
  const listed = JSON.parse(world.cli('list', '--json').out);
  expect(listed).toMatchObject({
    version: 1,
    handoffs: [
      {
        id: expect.stringMatching(/^[0-9a-f]{16}$/),
        format: 'mstack',
        path: file,
        title: 'Fix the export',
        writtenAt: '2026-12-20T13:30:00.000Z',
        repo: { name: 'shop', path: repo.path },
        worktree: repo.path,
        recorded,
        state: 'pending',
        supersededBy: null,
        drift: {
          verdict: 'drifted',
          basis: 'fingerprint',
          branch: 'same',
          head: 'ahead',
          tree: 'changed',
          summary: '1 new commit; working tree changed',
          notes: [],
          fix: null,
        },
        nextStep: 'Quote fields that hold a newline.',
        openQuestions: ['Quote empty cells?'],
        gates: [
          { command: 'npm test', status: 'due' },
          { command: 'npm run lint', status: 'due' },
        ],
        problems: [],
        prompt: world.cli('prompt', file).out.trimEnd(),
      },
    ],
  });
});

test.each([
  ['a path', ({ path }) => path],
  ['an id', ({ id }) => id],
  ['the start of an id', ({ id }) => id.slice(0, 8)],
])('check --json of %s adds the changes to the fields of list', async (_, targetOf) => {
  const { sha } = await committed();
  const [handoff] = world.list();
  const changes = {
    commits: [{ sha, subject: 'Finish' }],
    files: [{ path: 'b.txt', status: 'modified' }],
    work: { fate: 'committed', at: sha },
  };
  expect(world.check(targetOf(handoff))).toMatchObject({ ...handoff, changes });
});
