import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { objection } from '../../build/import-rules.mjs';
import { world } from '../helpers/setup';
import { PROJECT } from '../helpers/world';

const mayImport = (file: string, path: string, name = 'thing') => !objection(file, path, [name]);

test('the linter applies the rules to each way of importing', () => {
  for (const name of ['.oxlintrc.json', 'build/import-rules.mjs'])
    cpSync(join(PROJECT, name), world.path(name));
  const lines = [
    "import { Desk } from '../desk/desk';",
    "export { row } from '../views/row';",
    "export * from '../api';",
    "export const later = [Desk, import('../check/stages')];",
    "export { statOf } from '../base/files';",
  ];
  world.write('electron/engine/repo/x.ts', lines.join('\n'));
  const { stdout } = spawnSync(
    process.execPath,
    [join(PROJECT, 'node_modules/oxlint/bin/oxlint'), '-f', 'unix'],
    {
      encoding: 'utf8',
    },
  );
  expect([...stdout.matchAll(/x\.ts:(\d).*one way/g)].map(([, line]) => line).sort()).toEqual([...'1234']);
});

test.each([
  ['electron/cli/x.ts', '../engine'],
  ['electron/worker/x.ts', '../engine'],
  ['electron/main/x.ts', '../../shared/api/engine'],
  ['electron/main/x.ts', '../worker/protocol'],
  ['electron/engine/views/x.ts', '../formats'],
])('%s may import %s', (file, path) => {
  expect(mayImport(file, path)).toBe(true);
});

test.each([
  ['electron/cli/x.ts', '../engine/desk/desk'],
  ['electron/worker/x.ts', '../engine/repo/git/run'],
  ['electron/main/x.ts', '../engine'],
  ['electron/main/x.ts', '../engine/views/row'],
  ['electron/main/x.ts', '../worker'],
  ['electron/common/x.ts', '../engine/base/json'],
  ['renderer/list/x.ts', '../../electron/engine'],
  ['electron/engine/api/x.ts', 'electron'],
  ['electron/engine/api/x.ts', '..'],
  ['electron/engine/views/x.ts', '../formats/mstack'],
  ['electron/engine/views/x.ts', '../agents/claude'],
  ['electron/engine/formats/session/x.ts', '../../agents/codex/transcript'],
  ['electron/engine/formats/mstack/x.ts', '../../repo/git/run'],
  ['electron/engine/api/x.ts', '../transfer/writer/worktree'],
  ['electron/engine/repo/x.ts', '../transfer/writer/run'],
  ['electron/engine/check/x.ts', '../repo/git/spawn'],
  ['electron/engine/check/branch/x.ts', '../../desk/desk'],
  ['electron/engine/desk/watch/x.ts', '../../views/row'],
])('%s may not import %s', (file, path) => {
  expect(mayImport(file, path)).toBe(false);
});

test('a view may not mask secrets by hand', () => {
  expect(mayImport('electron/engine/views/x.ts', '../../common/secrets', 'maskSecrets')).toBe(false);
});

test.each(['electron/engine', 'renderer'])('no two folders of %s may import each other', (root) => {
  const folders = readdirSync(join(PROJECT, root), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'styles')
    .map(({ name }) => name);
  const imports = (from, to) => mayImport(`${root}/${from}/x.ts`, `../${to}/x`);
  const mutual = [];
  for (const [index, one] of folders.entries())
    for (const other of folders.slice(index + 1))
      if (imports(one, other) && imports(other, one)) mutual.push([one, other]);
  expect(mutual).toEqual([]);
});
