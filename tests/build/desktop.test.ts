import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startXvfb } from '../../build/desktop';
import { world } from '../helpers/setup';
import { isPosix } from '../helpers/world';

test.runIf(isPosix)('Xvfb survives writing its display number in pieces', async () => {
  world.script('bin/Xvfb', `printf 4; sleep 0.3; echo 2 && touch '${world.path('alive')}'; sleep 1`);
  process.env.PATH = `${world.path('bin')}:${world.env.PATH}`;
  expect(await startXvfb()).toBe(':42');
  await expect.poll(() => existsSync(world.path('alive'))).toBe(true);
});
