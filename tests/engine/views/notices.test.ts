import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

test('a notice about a data file leaves when the file is fixed', async () => {
  const settings = join(world.data, 'settings.json');
  world.write(settings, '{ "version": 99 }');
  const { engine } = await startedEngine();
  const notices = async () => (await engine.call('desk.status', undefined)).notices;
  expect(await notices()).toEqual([expect.stringContaining(settings)]);
  world.write(settings, sample('data-v1/settings.json'));
  await expect.poll(notices).toEqual([]);
});
