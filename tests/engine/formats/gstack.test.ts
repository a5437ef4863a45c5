import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const SAMPLE = sample('gstack.md');
const NAME = '20261220-101500-coupon-stacking';
const save = (slug: string, text = SAMPLE, folder = 'home/.gstack') =>
  world.write(`${folder}/projects/${slug}/checkpoints/${NAME}.md`, text);
const withKeys = (keys: string) => SAMPLE.replace('branch: main', `branch: main\n${keys}`);

function clone(name: string, remote: string) {
  const repo = world.codeRepo(name).write({ 'a.txt': 'edited\n' });
  repo.git('remote', 'add', 'origin', remote);
  return repo;
}

test("a checkpoint is read, and placed by its remote's last two names", async () => {
  clone('other', 'git@example.com:acme/other.git');
  const repo = clone('store', 'git@example.com:Acme/shop.git');
  save('Acme-shop');
  expect(await cli.list()).toMatchObject([
    {
      format: 'gstack',
      title: 'Coupon stacking',
      writtenAt: '2026-12-20T09:15:00.000Z',
      repo: { path: repo.path },
      recorded: { branch: 'main' },
      nextStep: 'Apply the second coupon to the reduced total.',
      prompt: `/context-restore ${NAME}`,
      problems: [],
    },
  ]);
});

test("without a remote it is placed by the folder's name", async () => {
  clone('elsewhere/shop', 'https://example.com/acme/shop');
  const repo = world.codeRepo('shop');
  save('shop');
  expect(await cli.list()).toMatchObject([{ repo: { path: repo.path } }]);
});

test('a recorded folder needs no known repo', async () => {
  const repo = world.repo();
  save('anything', withKeys(`project_root: ${repo.path}\nhead: ${repo.head()}`));
  expect(await cli.list()).toMatchObject([{ repo: { path: repo.path }, recorded: { commit: repo.head() } }]);
});

test('of two clones, and their worktrees, the one with its branch is taken', async () => {
  clone('first', 'https://example.com/acme/shop');
  const linked = clone('second', 'https://example.com/acme/shop').worktree(world.path('linked'), 'coupons');
  save('acme-shop', SAMPLE.replace('branch: main', 'branch: coupons'));
  expect(await cli.list()).toMatchObject([{ worktree: linked.path }]);
});

test('one of no known repo says so', async () => {
  save('acme-shop');
  expect(await cli.list()).toMatchObject([
    { repo: null, drift: { summary: 'No known repo matches the project acme-shop' } },
  ]);
});

test('GSTACK_HOME moves the folder', () => {
  save('shop', SAMPLE, 'state');
  const { out } = world.run(['list', '--json'], { env: { GSTACK_HOME: world.path('state') } });
  expect(JSON.parse(out).handoffs).toMatchObject([{ format: 'gstack' }]);
});

test('a modified file that no longer is, is drift', async () => {
  world.codeRepo('shop');
  expect((await cli.check(save('shop'))).drift).toMatchObject({ verdict: 'drifted', tree: 'changed' });
});

test('a completed one is done', async () =>
  expect((await cli.check(save('shop', SAMPLE.replace('in-progress', 'completed')))).state).toBe('done'));

test("the prompt follows gstack's setting for a prefix on its skills", async () => {
  const file = save('shop');
  for (const [setting, skill] of [
    ['# skill_prefix: true', 'context-restore'],
    ['skill_prefix: true', 'gstack-context-restore'],
  ]) {
    world.write('home/.gstack/config.yaml', `proactive: true\n${setting}\n`);
    expect((await cli.run('prompt', file)).out).toBe(`/${skill} ${NAME}\n`);
  }
});
