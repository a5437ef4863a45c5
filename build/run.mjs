// Runs build/tasks/<name>.ts. Plain JavaScript, because it must work before anything is installed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const [task] = process.argv.splice(2, 1);
const stamp = join(root, 'node_modules', '.installed-lock');
const lock = createHash('sha256')
  .update(readFileSync(join(root, 'package-lock.json')))
  .digest('hex');
const hasTools = existsSync(join(root, 'node_modules', 'tsx'));
// As npm's own `prepare` step, we run right after it has installed from the lock.
const isCurrent =
  process.env.npm_lifecycle_event === 'prepare' ||
  (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock);

if (!hasTools || !isCurrent) {
  console.error('Installing dependencies…');
  // A global install from git hands its own mode down to us, so name the mode and the place.
  execSync(
    'npm ci --include=dev --ignore-scripts --global=false --location=project --prefix . --no-audit --no-fund --loglevel=error',
    {
      cwd: root,
      stdio: ['ignore', 2, 2],
    },
  );
}
writeFileSync(stamp, lock);

process.chdir(root);
const { register } = await import('tsx/esm/api');
register();
try {
  await import(`./tasks/${task}.ts`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
