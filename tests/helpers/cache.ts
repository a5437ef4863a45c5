import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { IS_STAND_IN_DISK } from './disks';
import { world } from './setup';

const folder = () => join(world.data, 'cache');

export const cacheFiles = () =>
  readdirSync(folder()).flatMap((name) => (name.endsWith('.db') ? join(folder(), name) : []));

/** Every byte of it. */
export const cacheText = () =>
  cacheFiles()
    .map((path) => readFileSync(path, 'latin1'))
    .join();

/** Nothing is cached of what has only just changed. */
export const settle = () => sleep(IS_STAND_IN_DISK ? 2100 : 25);

/** Runs `work` as if nothing had been cached, and leaves the cache as it was. */
export async function withoutCache(work) {
  renameSync(folder(), world.path('cache-aside'));
  const result = await work();
  rmSync(folder(), { recursive: true, force: true });
  renameSync(world.path('cache-aside'), folder());
  return result;
}
