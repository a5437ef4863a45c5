import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { name } from '../../package.json';
import { bundle } from '../bundle';

/**
 * Asked to install a git URL globally, npm first prepares a temporary clone, by mistake in global mode too.
 * That leaves a link to the clone where the package belongs, and the real install would vanish through it.
 */
function repairGlobalGitInstall(): void {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
  const clone = basename(process.cwd());
  if (!prefix || isInnerInstall || !clone.startsWith('git-clone')) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (
    !lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() ||
    basename(readlinkSync(installed)) !== clone
  )
    return;
  unlinkSync(installed);
  mkdirSync(installed);
  // The link also displaced the dependencies that had been put there.
  const lock = JSON.parse(readFileSync('package-lock.json', 'utf8')) as {
    packages: Record<string, { dev?: boolean }>;
  };
  for (const [path, { dev }] of Object.entries(lock.packages)) {
    if (path && !dev && existsSync(path)) cpSync(path, join(installed, path), { recursive: true });
  }
}

await bundle();
repairGlobalGitInstall();
