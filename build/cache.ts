import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where a large program that we fetched is kept between runs. */
export const cachePath = (name: string): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'handoff-desk', name);
