import { existsSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { STAMP } from './bundle';

/** The tar.gz in release/, unless the source has been built again since it was made. */
export function currentArchive(): string | undefined {
  return (existsSync('release') ? readdirSync('release') : [])
    .map((name) => resolve('release', name))
    .find((path) => path.endsWith('.tar.gz') && statSync(path).mtimeMs > statSync(STAMP).mtimeMs);
}
