import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli } from './cli';
import { world } from './setup';

/** The names in one folder of the snapshot store. */
export function stored(folder: 'manifests' | 'objects') {
  const path = join(world.data, 'snapshots', folder);
  return existsSync(path) ? readdirSync(path) : [];
}

export const storedPaths = (folder: 'manifests' | 'objects') =>
  stored(folder).map((name) => join(world.data, 'snapshots', folder, name));

/** Rescues the files to the world's `out`, where `rescued` reads them. */
export const rescue = (file: string) => cli.run('rescue', file, '--to', world.path('out'));

export const rescued = (name: string) => readFileSync(world.path('out', name));
