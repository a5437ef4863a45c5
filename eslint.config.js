import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const forbid = (files, patterns, ignores = []) => ({
  files,
  ignores,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
const node = { regex: '^node:', message: 'This code also runs in the page, which has no Node.' };
const electron = { regex: '^electron$', message: 'Only main/ and preload/ may use Electron.' };
const folders = (...names) => ({
  regex: `/(${names.join('|')})/`,
  message: 'Imports go one way: see docs/architecture.md.',
});
const oneFormat = {
  regex: '/formats/[^/]+/',
  message: 'Reach formats through the Source interface, so that nothing branches on their names.',
};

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
      eqeqeq: 'error',
    },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  forbid(['shared/**'], [node, electron, folders('electron', 'renderer')]),
  forbid(['renderer/**'], [node, electron, folders('electron')]),
  forbid(['electron/engine/**'], [electron, oneFormat, folders('main', 'cli', 'preload', 'renderer')]),
  forbid(['electron/cli/**'], [electron, oneFormat, folders('main', 'preload', 'renderer')]),
  forbid(['electron/main/**'], [oneFormat, folders('cli', 'renderer', 'git')]),
  forbid(['electron/preload/**'], [node, folders('engine', 'main', 'cli', 'renderer')]),
);
