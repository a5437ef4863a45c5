import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// From the bottom up. A folder imports only those before it, so no two import each other.
const ENGINE_LAYERS = [
  'base',
  'model',
  'repo',
  'agents',
  'formats',
  'work',
  'tasks',
  'check',
  'desk',
  'transfer',
  'views',
  'api',
];
const RENDERER_LAYERS = [
  'state',
  'engine',
  'ui',
  'text',
  'list-model',
  'commands',
  'list',
  'sidebar',
  'changes',
  'detail',
  'compose',
  'left-behind',
  'settings',
  'transfer',
  'shell',
];

const forbid = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const node = { regex: '^node:', message: 'This code also runs in the page, which has no Node.' };
const electron = { regex: '^electron$', message: 'Only main/ and preload/ may use Electron.' };
const folders = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})(/|$)`,
  message: 'Imports go one way: see docs/architecture.md.',
});
const oneFormat = {
  regex: '/formats/(?!common/)[^/]+',
  message: 'Reach formats through the Format interface, so that nothing branches on their names.',
};
const behindApi = {
  regex: '/engine/(?!(index|turn)$)',
  message: 'A door knows shared/api and createEngine, and nothing behind them.',
};
const masking = {
  regex: '/secrets$',
  importNames: ['maskSecrets'],
  message:
    'Secrets are masked in engine/api, and earlier only where a text is searched, cut short or written to disk.',
};
const oneAgent = {
  regex: '/agents/(?!(common|launch|sessions)/|(connections|rewind|running|temp-notes)$)',
  message: 'Reach agents through the Adapter interface, so that nothing branches on their names.',
};
const spawning = { regex: '/git/spawn$', message: 'Ask through git/run, which only reads.' };
const writing = { regex: '/writer/', message: 'Only transfer/ may write to a repo.' };
const inEngine = [electron, oneFormat, oneAgent, folders('main', 'worker', 'cli', 'preload', 'renderer')];
const inRenderer = [node, electron, folders('electron')];

/** Bars all but the lower layers, so a folder that is not listed cannot be imported at all. */
function upward(layers, layer, alsoAllowed, depth = 1) {
  const allowed = [...layers.slice(0, layers.indexOf(layer)), ...alsoAllowed];
  return {
    ...folders(),
    regex: `^(\\.\\./){${depth},}(?!\\.\\./|(${allowed.join('|')})(/|$))|^(\\.\\./){${depth - 1},}\\.\\./?$`,
  };
}

/** For a file `depth` folders below the engine's own. */
const engineLayer = (layer, depth) => [
  ...inEngine,
  upward(ENGINE_LAYERS, layer, ['shared', 'common'], depth),
  // A format turns text into a handoff, and asks no repo.
  ...(layer === 'formats' ? [folders('repo')] : []),
  ...(layer === 'transfer' ? [] : [writing]),
  ...(layer === 'transfer' && depth === 2 ? [] : [spawning]),
];

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results'] },
  js.configs.recommended,
  { languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  { files: ['tests/**/*.ts', '*.config.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['{shared,electron,renderer,build}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      '@typescript-eslint/no-require-imports': [
        'error',
        { allow: ['^(jschardet|iconv-lite|libsql|yaml|@secretlint/.*)$'] },
      ],
      eqeqeq: 'error',
    },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  forbid(['shared/**'], [node, electron, folders('electron', 'renderer')]),
  forbid(['renderer/**'], inRenderer),
  RENDERER_LAYERS.map((layer) =>
    forbid([`renderer/${layer}/**`], [...inRenderer, upward(RENDERER_LAYERS, layer, ['shared', 'build'])]),
  ),
  forbid(['electron/common/**'], [...inEngine, folders('engine')]),
  forbid(['electron/engine/**'], [...inEngine, masking]),
  ENGINE_LAYERS.flatMap((layer) =>
    [1, 2, 3].map((depth) =>
      forbid(
        [`electron/engine/${layer}/${'*/'.repeat(depth - 1)}*.ts`],
        [...engineLayer(layer, depth), masking],
      ),
    ),
  ),
  forbid(['electron/engine/api/answer.ts'], engineLayer('api', 1)),
  forbid(['electron/engine/tasks/read/handoff.ts'], engineLayer('tasks', 2)),
  forbid(['electron/engine/formats/mstack/secrets.ts'], engineLayer('formats', 2)),
  forbid(
    ['electron/engine/repo/diff-contents.ts'],
    [...engineLayer('repo', 1).filter((rule) => rule !== spawning), masking],
  ),
  forbid(
    ['electron/cli/**'],
    [electron, behindApi, masking, folders('main', 'worker', 'preload', 'renderer')],
  ),
  forbid(
    ['electron/worker/**'],
    [electron, behindApi, masking, folders('main', 'cli', 'preload', 'renderer')],
  ),
  forbid(['electron/main/**'], [masking, folders('engine', 'worker(?!/protocol$)', 'cli', 'renderer')]),
  forbid(['electron/preload/**'], [node, folders('engine', 'worker', 'main', 'cli', 'renderer')]),
);
