import { execSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';

/** Installs our locked dependencies into `folder`, with the binaries of that system. The clone has only its own. */
export function installNative(folder: string, platform: NodeJS.Platform, arch: string): void {
  for (const file of ['package.json', 'package-lock.json']) cpSync(file, join(folder, file));
  execSync(
    `npm ci --omit=dev --ignore-scripts --os=${platform} --cpu=${arch} --prefix . --prefer-offline --no-audit --no-fund --loglevel=error`,
    { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] },
  );
}
