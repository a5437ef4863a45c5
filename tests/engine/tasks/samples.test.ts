import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { allRows, noteText, shop } from '../../helpers/tasks';
import { sample } from '../../helpers/world';

test('a file of any format under a test, fixture, sample or template folder is no task, unless it is added', async () => {
  const folders = [
    'test',
    'tests/samples',
    'pkg/__fixtures__',
    'src/__tests__/cases',
    'Samples',
    'templates',
    'spec',
    'testdata',
  ];
  const files = {
    'HANDOFF.md': noteText(),
    'go.handoff': sample('handoff-file.txt'),
    '.planning/HANDOFF.json': sample('gsd.json'),
  };
  const repo = shop();
  repo.commit(
    'Samples',
    Object.fromEntries(
      folders.flatMap((folder) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])),
    ),
  );
  expect(await allRows()).toEqual([]);
  await cli.run('add', repo.file('tests/samples/HANDOFF.md'));
  await cli.run('add', '--glob', 'spec/*.handoff');
  expect((await cli.list()).map(({ path }) => path).sort()).toEqual([
    repo.file('spec/go.handoff'),
    repo.file('tests/samples/HANDOFF.md'),
  ]);
});

test('a repo, a task or a package that is only named like one is read', async () => {
  world
    .codeRepo('tests')
    .write({ 'handoffs/test/a.md': noteText('One'), 'testing-library/HANDOFF.md': noteText('Two') });
  expect(await cli.titles()).toEqual(['One', 'Two']);
});
