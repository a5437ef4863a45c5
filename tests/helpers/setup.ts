import { onTestFinished } from 'vitest';
import { PROJECT, World } from './world';

/** The running test's world. Code in this process sees it too, through the environment. */
export let world: World;

export function enterWorld() {
  const own = (world = new World());
  // Registered first, so it runs after the test has stopped whatever writes there.
  onTestFinished(() => {
    process.chdir(PROJECT);
    own.remove();
  });
  process.chdir(own.root);
  for (const name of Object.keys(process.env)) if (!(name in world.env)) delete process.env[name];
  Object.assign(process.env, world.env);
}

/** For a test of what is defined only for SHA-1: golden values, the index's shortcut, and passing mstack's checker. */
export const keepToSha1 = () => void delete world.env.GIT_DEFAULT_HASH;
