// What `npm run package` and its tests both need.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { STAMP } from './bundle';

/** The tar.gz in release/, unless the source has been built again since it was made. */
export function currentArchive(): string | undefined {
  return (existsSync('release') ? readdirSync('release') : [])
    .map((name) => resolve('release', name))
    .find((path) => path.endsWith('.tar.gz') && statSync(path).mtimeMs > statSync(STAMP).mtimeMs);
}

/** Installs our locked dependencies into `folder`, with the binaries of that system. The clone has only its own. */
export function installNative(folder: string, platform: NodeJS.Platform, arch: string): void {
  for (const file of ['package.json', 'package-lock.json']) cpSync(file, join(folder, file));
  execSync(
    `npm ci --omit=dev --ignore-scripts --os=${platform} --cpu=${arch} --prefix . --prefer-offline --no-audit --no-fund --loglevel=error`,
    { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] },
  );
}
