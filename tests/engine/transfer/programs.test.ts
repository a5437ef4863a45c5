import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ask, report } from '../../helpers/desk';
import { cloneIn } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { carry, importTask, restore } from '../../helpers/transfer';
import { isPosix } from '../../helpers/world';

const HOOKS = ['post-checkout', 'reference-transaction', 'post-index-change'];
const FILES = { 'a.txt': 'one\n', '.gitattributes': '*.txt filter=upper\n' };

const ran = () => existsSync(world.path('ran'));
const spy = (path = 'spy', then = '') => world.script(path, `touch '${world.path('ran')}'; ${then}`);

describe.runIf(isPosix)('a repo that is not trusted', () => {
  const PROGRAMS = [
    ['hooks', (repo) => HOOKS.forEach((hook) => spy(repo.file(`.git/hooks/${hook}`)))],
    [
      'hooks from another folder',
      (repo) => [
        HOOKS.forEach((hook) => spy(`hooks/${hook}`)),
        repo.git('config', 'core.hooksPath', world.path('hooks')),
      ],
    ],
    [
      'hooks from its config',
      (repo) => {
        repo.git('config', 'hook.spy.command', spy());
        for (const hook of HOOKS) repo.git('config', '--add', 'hook.spy.event', hook);
      },
    ],
    ['monitor', (repo) => repo.git('config', 'core.fsmonitor', spy())],
    ...['smudge', 'clean', 'process'].map((step) => [
      `${step} filter`,
      (repo) => [
        repo.git('config', `filter.upper.${step}`, spy()),
        repo.git('config', 'filter.upper.required', 'true'),
      ],
    ]),
    [
      'filter that only the new branch includes',
      (repo) => {
        const included = world.write('included', `[filter "upper"]\nsmudge = ${spy()}\nclean = ${spy()}\n`);
        repo.git('config', 'includeIf.onbranch:main-restored.path', included);
      },
    ],
  ];

  test.each(PROGRAMS)('runs none of its %s at an import', async (_, install) => {
    const origin = world.repo('origin', FILES);
    const repo = cloneIn(world, origin).write({ 'new.txt': 'new\n' });
    repo.git('add', 'new.txt');
    const { path, clone } = await carry(world.handoff(repo), origin);
    install(clone);
    const { back } = await importTask(path);
    expect(readFileSync(back.file('a.txt'), 'utf8')).toBe('one\n');
    expect(ran()).toBe(false);
  });

  test('says that its filters did not run', async () => {
    const repo = world.repo('shop', FILES);
    const file = world.handoff(repo);
    await report(file);
    repo.git('config', 'filter.upper.smudge', spy());
    expect((await restore(file)).warned).toContain('its own filters (upper) do not run');
    expect(ran()).toBe(false);
  });
});

test.runIf(isPosix)('a trusted repo runs its filters, and still no hook', async () => {
  const repo = world.repo('shop', FILES);
  repo.git('config', 'filter.upper.smudge', 'tr a-z A-Z');
  repo.git('config', 'filter.upper.clean', 'tr A-Z a-z');
  const file = world.handoff(repo);
  await ask('places.trust', { repo: repo.path });
  for (const hook of HOOKS) spy(repo.file(`.git/hooks/${hook}`));
  const { back } = await restore(file);
  expect(readFileSync(back.file('a.txt'), 'utf8')).toBe('ONE\n');
  expect(ran()).toBe(false);
});
