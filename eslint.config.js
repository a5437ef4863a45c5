import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// From the bottom up. A folder imports only those before it, so no two import each other.
const ENGINE_LAYERS = [
  'system',
  'text',
  'model',
  'formats',
  'wording',
  'store',
  'git',
  'snapshots',
  'work',
  'branches',
  'drift',
  'changes',
  'tasks',
  'catalog',
  'checks',
  'agents',
  'desk',
  'compose',
  'launch',
  'connect',
  'views',
  'watch',
  'git-writer',
  'transfer',
  'actions',
  'boundary',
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
  regex: '/engine/(?!index$)',
  message: 'A door knows shared/api and createEngine, and nothing behind them.',
};
const masking = {
  regex: '/secrets$',
  importNames: ['maskSecrets'],
  message: 'Secrets are masked in engine/boundary. docs/architecture.md names the exceptions.',
};
const writing = { regex: '/git-writer/', message: 'Only transfer/ may write to a repo.' };
const spawning = { regex: '/git/spawn$', message: 'Ask through git/run, which only reads.' };
const inEngine = [electron, oneFormat, folders('main', 'worker', 'cli', 'preload', 'renderer')];
const inRenderer = [node, electron, folders('electron')];

/** Bars all but the lower layers, so a folder that is not listed cannot be imported at all. */
function upward(layers, layer, alsoAllowed) {
  const allowed = [...layers.slice(0, layers.indexOf(layer)), ...alsoAllowed];
  return { ...folders(), regex: `^(\\.\\./)+(?!\\.\\./|(${allowed.join('|')})(/|$))|^[./]*\\.$` };
}
const engineLayer = (layer) => [
  ...inEngine,
  upward(ENGINE_LAYERS, layer, ['shared', 'common']),
  ...(['git-writer', 'transfer'].includes(layer) ? [] : [writing]),
  ...(layer === 'git-writer' ? [] : [spawning]),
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
      '@typescript-eslint/no-require-imports': ['error', { allow: ['^(jschardet|iconv-lite|yaml)$'] }],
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
  ENGINE_LAYERS.map((layer) => forbid([`electron/engine/${layer}/**`], [...engineLayer(layer), masking])),
  forbid(
    ['electron/engine/formats/common/free-text/**'],
    [...inEngine, upward(ENGINE_LAYERS, 'formats', ['shared', 'format', 'parts']), masking],
  ),
  forbid(['electron/engine/boundary/mask.ts'], engineLayer('boundary')),
  forbid(['electron/engine/catalog/finish.ts'], engineLayer('catalog')),
  forbid(['electron/engine/formats/mstack/escape.ts'], engineLayer('formats')),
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
