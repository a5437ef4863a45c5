import { readFileSync, rmSync } from 'node:fs';
import { hoursAgo } from '../helpers/stories';
import { expect, test } from '../helpers/window';
import { FAKE_TOKEN } from '../helpers/world';

test("the last run's rows can be used at once, and give way to what is on disk", async ({ world, open }) => {
  const cached = world.dirty();
  let desk = await open();
  await expect(desk.row()).toContainText('In sync');
  const copyAtLaunch = async ({ repo, file }, title) => {
    await desk.close();
    repo.commit('Go on');
    desk = await open({ isEarly: true });
    await desk.button(`Copy prompt: ${title}`).click();
    await expect.poll(desk.clipboard).toContain(file);
    expect(await desk.clipboard()).toContain('1 new commit');
  };

  await test.step('a copy straight after launch tells what has changed', () =>
    copyAtLaunch(cached, 'Fix the export'));

  await test.step('so it does for a handoff with a secret, which is in no cache', async () => {
    const uncached = world.dirty('keys', { title: 'Rotate keys', next: `use ${FAKE_TOKEN}` });
    await expect(desk.row('Rotate keys')).toContainText('In sync');
    await copyAtLaunch(uncached, 'Rotate keys');
  });

  await test.step('the rows are kept without a verdict or a secret', async () => {
    await desk.close();
    const kept = readFileSync(world.path('data/cache/last-run.ndjson'), 'utf8');
    expect(JSON.parse(kept.split('\n')[1]).rows).toMatchObject([
      { badge: 'checking' },
      { badge: 'checking' },
    ]);
    expect(kept).not.toContain(FAKE_TOKEN);
  });

  await test.step('the top row is selected, though the last run did not know it', async () => {
    rmSync(cached.file);
    world.handoff(world.repo('overnight'), { title: 'Overnight', written: hoursAgo(-0.1) });
    desk = await open();
    await expect.poll(desk.titles).toEqual(['Overnight', 'Rotate keys']);
    await expect(desk.selected()).toContainText(/Overnight.*In sync/);
    await expect(desk.page.getByRole('alert')).toHaveCount(0);
  });

  await test.step('one that comes later takes no selection', async () => {
    world.handoff(world.repo('later'), { title: 'Later', written: hoursAgo(-0.2) });
    await expect(desk.rows().first()).toContainText('Later');
    await expect(desk.selected()).toContainText('Overnight');
  });
});
