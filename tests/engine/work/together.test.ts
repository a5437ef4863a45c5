import { expect, test } from 'vitest';
import { ask } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { wipeTree } from '../../helpers/work';

const promptsByTitle = async () =>
  Object.fromEntries(
    (await ask('report.list', { includesClosed: false })).items.map(({ row, prompt }) => [row.title, prompt]),
  );

const workOf = async (target: string) => (await ask('report.check', { target })).work;

/** Leaves a task on a branch of its own, with `files` uncommitted. It has no snapshot. */
function leave(repo, title: string, files) {
  repo.git('switch', '-qc', title, 'main');
  repo.commit(`Begin ${title}`, { [`${title}.txt`]: 'begun\n' });
  return world.handoff(repo.write(files), { title });
}

test('parked tasks whose work is sought together each get their own commit', async () => {
  const repo = world.repo();
  const commits = ['one', 'two', 'three'].map((title) => {
    leave(repo, title, {
      'a.txt': `${title}\n`,
      [`notes/${title}.bin`]: Buffer.alloc(title === 'two' ? 2 << 20 : 9),
    });
    return [title, repo.commit('Go on').slice(0, 7)];
  });
  repo.git('switch', '-q', 'main');
  const prompts = await promptsByTitle();
  for (const [title, commit] of commits) expect(prompts[title]).toContain(`committed in ${commit}`);
});

test('a commit from before the handoff is no proof, though the log of another task has it', async () => {
  const repo = world.repo();
  const first = leave(repo, 'first', { 'a.txt': 'other\n' });
  wipeTree(repo);
  repo.git('switch', '-qc', 'again', 'main');
  repo.commit('Try it', { 'a.txt': 'tried\n' });
  repo.commit('Take it back', { 'a.txt': 'one\n' });
  const again = world.handoff(repo.write({ 'a.txt': 'tried\n' }), { title: 'again' });
  wipeTree(repo);
  repo.git('switch', '-q', 'main');
  expect((await promptsByTitle()).again).not.toContain('committed in');
  for (const file of [first, again]) expect(await workOf(file)).toMatchObject({ fate: 'unknown' });
});
