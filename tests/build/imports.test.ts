import { readdirSync } from 'node:fs';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

async function mayImport(file: string, path: string, name = 'thing') {
  const [{ messages }] = await eslint.lintText(`export { ${name} } from '${path}';\n`, { filePath: file });
  expect(messages.filter(({ ruleId }) => ruleId !== 'no-restricted-imports')).toEqual([]);
  return messages.length === 0;
}

test.each([
  ['electron/cli/x.ts', '../engine'],
  ['electron/worker/x.ts', '../engine'],
  ['electron/main/x.ts', '../../shared/api/engine'],
  ['electron/main/x.ts', '../worker/protocol'],
  ['electron/engine/views/x.ts', '../formats'],
])('%s may import %s', async (file, path) => {
  expect(await mayImport(file, path)).toBe(true);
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
])('%s may not import %s', async (file, path) => {
  expect(await mayImport(file, path)).toBe(false);
});

test('a view may not mask secrets by hand', async () => {
  expect(await mayImport('electron/engine/views/x.ts', '../../common/secrets', 'maskSecrets')).toBe(false);
});

test.each(['electron/engine', 'renderer'])('no two folders of %s may import each other', async (root) => {
  const folders = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'styles')
    .map(({ name }) => name);
  const imports = (from, to) => mayImport(`${root}/${from}/x.ts`, `../${to}/x`);
  const mutual = [];
  for (const [index, one] of folders.entries())
    for (const other of folders.slice(index + 1))
      if ((await imports(one, other)) && (await imports(other, one))) mutual.push([one, other]);
  expect(mutual).toEqual([]);
});
