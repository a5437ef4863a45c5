import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from '../helpers/window';
import { FAKE_TOKEN } from '../helpers/world';

const lastRunPath = (world) => world.path('data/cache/last-run.ndjson');

async function runOnce(open) {
  const desk = await open();
  await expect(desk.row()).toContainText('In sync');
  await desk.close();
}

test("the last run's rows are kept without a verdict or a secret", async ({ world, open }) => {
  world.dirty('shop', { next: `use ${FAKE_TOKEN}` });
  await runOnce(open);
  const kept = readFileSync(lastRunPath(world), 'utf8');
  expect(JSON.parse(kept.split('\n')[1]).rows).toMatchObject([
    { title: 'Fix the export', badge: 'checking' },
  ]);
  expect(kept).not.toContain(FAKE_TOKEN);
});

for (const [kind, story] of Object.entries({ cached: {}, uncached: { gotcha: FAKE_TOKEN } })) {
  test(`a copy straight after launch tells what has changed, for a handoff that is ${kind}`, async ({
    world,
    open,
  }) => {
    const { repo } = world.dirty('shop', story);
    await runOnce(open);
    repo.commit('Go on');
    const desk = await open({ isEarly: true });
    await desk.button('Copy prompt: Fix the export').click();
    await expect.poll(desk.clipboard).toContain('1 new commit');
  });
}

test("the last run's rows give way to what is on disk", async ({ world, open }) => {
  const { file } = world.dirty();
  await runOnce(open);
  rmSync(file);
  world.dirty('blog', { title: 'Written since' });
  const desk = await open();
  await expect.poll(desk.titles).toEqual(['Written since']);
  await expect(desk.verdict()).toContainText('In sync');
  await expect(desk.page.getByRole('alert')).toHaveCount(0);
});
