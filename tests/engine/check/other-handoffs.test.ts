import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';

const NEXT = '## Next step\n\nQuote the fields.\n';

async function observed() {
  const repo = world.codeRepo();
  repo.write({ 'notes/one.md': `# CSV export\n\nBranch: main\nCommit: ${repo.head()}\n\n${NEXT}` });
  const verdict = async () => (await cli.check(repo.file('notes/one.md'))).drift.verdict;
  return { repo, verdict };
}

test.each(['notes/*.md', './notes/*.md', '**/notes/*.md', '~/code/shop/notes/*.md'])(
  "another handoff under the user's glob %s is no drift, and any other file is",
  async (glob) => {
    const { repo, verdict } = await observed();
    await cli.run('add', '--glob', glob);
    expect(await verdict()).toBe('in-sync');
    repo.write({ 'notes/two.md': `# Login retry\n\n${NEXT}` });
    expect(await verdict()).toBe('in-sync');
    repo.write({ 'notes/script.sh': 'true\n' });
    expect(await verdict()).toBe('drifted');
  },
);

test('a handoff that was added by its path is no drift', async () => {
  const { repo, verdict } = await observed();
  await cli.run('add', repo.file('notes/one.md'));
  expect(await verdict()).toBe('in-sync');
  repo.write({ 'notes/two.md': `# Login retry\n\n${NEXT}` });
  await cli.run('add', repo.file('notes/two.md'));
  expect(await verdict()).toBe('in-sync');
});
