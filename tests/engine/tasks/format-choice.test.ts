import { expect, test } from 'vitest';
import { handoffPathsIn } from '../../../electron/engine/tasks/find/locations';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const formatOf = (content: string, path: string) => parsed(content, path).format;

test("the format that finds a file reads it, even if the text looks like another's", () => {
  expect(formatOf(sample('handoff-file.txt'), 'home/.mstack/handoffs/shop/x.md')).toBe('mstack');
});

test('a plain note with a heading like an mstack one stays plain in a repo', () => {
  const text = '# Handoff: tidy up\n\n## Start here\n\nRead the tests.\n\n## Goal\n\nTidy.\n';
  expect(formatOf(text, world.repo().file('HANDOFF.md'))).toBe('markdown');
});

test('one heading does not make a loose file mstack', () =>
  expect(formatOf('# Ship\n\n## If the state changed\n\n- Ask\n', 'note.md')).toBe('markdown'));

test('an mstack handoff that is saved as HANDOFF.md keeps its fingerprint', () => {
  expect(parsed(sample('mstack.md'), world.repo().file('HANDOFF.md'))).toMatchObject({
    format: 'mstack',
    recorded: { fingerprint: 'cf23a2cf357d3a02' },
  });
});

test.each([
  ['mstack.md', 'note.md', 'mstack'],
  ['handoff-file.txt', 'note.txt', 'handoff-file'],
  ['subagent-mcp.json', 'note.json', 'subagent-mcp'],
  ['plain-labels.md', 'note.md', 'markdown'],
])('%s, saved loose as %s, is sniffed', (name, path, format) => {
  expect(formatOf(sample(name), path)).toBe(format);
});

test.each([
  ['HANDOFF.md', true],
  ['handoff.md', true],
  ['.planning/HANDOFF.json', true],
  ['.hyperflow-handoff/split/task.md', true],
  ['x.handoff', true],
  ['packages/web/HANDOVER.md', true],
  ['.planning/phases/01/.continue-here.md', true],
  ['README.md', false],
  ['docs/handoffs/README.md', false],
  ['.claude/commands/handoff.md', false],
  ['src/handoff/config.yaml', false],
  ['src/handoff.ts', false],
])("whether %s is a handoff's path follows from the formats' globs", (path, isOne) => {
  expect(handoffPathsIn([], { globs: [], added: [], hiddenFiles: [] }).has(path)).toBe(isOne);
});
