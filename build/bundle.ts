import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import type { InlineConfig } from 'vite';
import { compileCommands } from './compile-commands';

export const STAMP = 'dist/.sources';

/** Large, and needed by few commands, so they get bundles of their own. */
const LOADED_ON_DEMAND = [
  'jschardet',
  'iconv-lite',
  'libsql',
  'yaml',
  'chokidar',
  'simple-git',
  'modern-tar',
  '@secretlint/secretlint-rule-preset-recommend',
];

const loadOnDemand: Plugin = {
  name: 'load-on-demand',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${LOADED_ON_DEMAND.join('|')})$`) }, ({ kind, path }) =>
      kind === 'entry-point' ? null : { path: `./${basename(path)}.cjs`, external: true },
    ),
};

/** jschardet also guesses a text's language. We never ask for that, and it is most of its time. */
const withoutLanguages: Plugin = {
  name: 'without-languages',
  setup: (bundler) =>
    bundler.onLoad({ filter: /jschardet.build.pipeline.language\.js$/ }, () => ({
      contents: 'export const fillLanguages = (bytes, results) => results;',
    })),
};

export const nodeBundles: BuildOptions = {
  entryPoints: {
    main: 'electron/main/index.ts',
    worker: 'electron/worker/index.ts',
    preload: 'electron/preload/index.ts',
    cli: 'electron/cli/start.ts',
    commands: 'electron/cli/index.ts',
    hook: 'electron/cli/hook.ts',
    ...Object.fromEntries(LOADED_ON_DEMAND.map((name) => [basename(name), name])),
  },
  plugins: [loadOnDemand, withoutLanguages],
  alias: { '@neon-rs/load': './build/native-target.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // They become calls of `require`, which also finds a file inside a package's archive.
  supported: { 'dynamic-import': false },
  mainFields: ['module', 'main'],
  external: ['electron'],
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: 'warning',
};

export async function rendererConfig(): Promise<InlineConfig> {
  const { default: react } = await import('@vitejs/plugin-react');
  const { defaultClientConditions } = await import('vite');
  return {
    configFile: false,
    // Markdown is also parsed in a worker, where the parser's build for browsers would miss the DOM.
    resolve: { conditions: ['worker', ...defaultClientConditions] },
    root: 'renderer',
    plugins: [react()],
    logLevel: 'warn',
    build: { outDir: '../dist/renderer', emptyOutDir: true, target: 'chrome146', modulePreload: false },
  };
}

/** The parse cache is dropped when this changes, since the parsers may have. */
const buildId = (id: string): Record<string, string> => ({
  'process.env.HANDOFF_DESK_BUILD': JSON.stringify(id),
});

export function copyIcons(): void {
  cpSync('build/icons', 'dist/icons', {
    recursive: true,
    filter: (path) => !/(\.svg|\.sh|app\.png)$/.test(path),
  });
}

function digestSources(): string {
  const hash = createHash('sha256');
  const files = ['shared', 'electron', 'renderer', 'build'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  for (const file of [...files.sort(), 'package.json', 'package-lock.json']) {
    if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** Builds the app and the command line into dist/, unless that already holds these sources. */
export async function bundle({ force = false } = {}): Promise<void> {
  const sources = digestSources();
  if (!force && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources) return;
  console.error('Building…');
  rmSync('dist', { recursive: true, force: true });
  const vite = await import('vite');
  await Promise.all([
    build({ ...nodeBundles, define: buildId(sources) }),
    vite.build(await rendererConfig()),
  ]);
  copyIcons();
  await compileCommands();
  chmodSync('dist/cli.cjs', 0o755);
  writeFileSync(STAMP, sources);
}
