import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { context } from 'esbuild';
import { build } from 'vite';
import { electronArguments, hasDisplay } from '../../electron/cli/runtime';
import { copyIcons, nodeBundles, rendererConfig } from '../bundle';
import { ensureElectron } from '../fallback-electron';
import { ensureLinuxPackages } from '../linux-packages';

// The page is rebuilt, not served, so that development runs under the same CSP as a release.
if (!hasDisplay()) throw new Error('There is no display to open the window on.');
ensureLinuxPackages();
const runtime = ensureElectron();
const built = new Set<string>();
let app: ChildProcess | null = null;
let restarting = Promise.resolve();

async function restart(): Promise<void> {
  if (app) {
    app.removeAllListeners('exit').kill();
    await once(app, 'exit');
  }
  console.error('Starting the app…');
  app = spawn(runtime.path, electronArguments(process.cwd()), { stdio: 'inherit' });
  app.on('exit', () => process.exit(0));
}

function onBuilt(part: string): void {
  if (built.add(part).size === 2) restarting = restarting.then(restart);
}

rmSync('dist', { recursive: true, force: true });
copyIcons();
const node = await context({
  ...nodeBundles,
  sourcemap: 'inline',
  plugins: [
    ...(nodeBundles.plugins ?? []),
    {
      name: 'restart',
      setup: (plugin) => plugin.onEnd(({ errors }) => void (errors.length === 0 && onBuilt('node'))),
    },
  ],
});
await node.watch();
const config = await rendererConfig();
await build({
  ...config,
  build: { ...config.build, watch: {}, minify: false, sourcemap: true },
  plugins: [config.plugins, { name: 'restart', writeBundle: () => onBuilt('renderer') }],
});
