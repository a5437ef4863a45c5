// A mark's key holds the format that a file was read as, and whether it had errors. Both may since have changed.
import { expect, test } from 'vitest';
import { fileId } from '../../../electron/engine/catalog/read-handoff';
import { shortDigest } from '../../../electron/engine/system/digest';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const MSTACK = sample('mstack.md');
const IN_HOME = 'home/.mstack/handoffs/shop/x.md';

const markDone = (key: string) =>
  world.write(
    'data/states.json',
    JSON.stringify({ version: 1, marks: { [key]: { doneAt: '2026-12-24T10:00:00Z' } } }),
  );

test.each([
  ['a short HEAD', IN_HOME, MSTACK.replace(/(HEAD: \w{7})\w+/, '$1'), 'mstack', true],
  ['text in angle brackets', IN_HOME, MSTACK.replace('The upload', '<yyyy-mm-dd>'), 'mstack', true],
  ['a .handoff among mstack files', IN_HOME, sample('handoff-file.txt'), 'handoff-file', false],
  [
    'a gstack checkpoint',
    'home/.gstack/projects/shop/checkpoints/x.md',
    sample('gstack.md'),
    'markdown',
    false,
  ],
])('the mark on %s still holds', async (_, name, text, format, hadErrors) => {
  const path = world.write(name, text);
  markDone(shortDigest(format, text, hadErrors ? fileId(path) : null));
  expect((await report(path)).row.state).toBe('done');
});

test.each([
  ['HANDOFF.md', '# Ship\n\n## If the state changed\n- Ask\n', 'mstack', true, {}],
  [
    '.planning/HANDOFF.json',
    sample('gsd.json'),
    'gsd',
    false,
    { '.planning/.continue-here.md': sample('gsd-notes.md') },
  ],
  ['.planning/.continue-here.md', sample('gsd-notes.md'), 'markdown', false, {}],
])('the mark on %s in a repo still holds', async (name, text, format, hadErrors, others) => {
  const repo = world.codeRepo().write({ [name]: text, ...others });
  const revision = shortDigest(format, text, hadErrors ? fileId(repo.file(name)) : null);
  markDone(shortDigest(repo.file('.git'), name, revision));
  expect((await report(repo.file(name))).row.state).toBe('done');
});
