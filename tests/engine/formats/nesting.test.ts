import { expect, test } from 'vitest';
import { MAX_NESTING } from '../../../electron/engine/base/nesting';
import { cli } from '../../helpers/cli';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes } from '../../helpers/world';

const indented = (levels: number, text: string): string =>
  Array.from({ length: levels }, (_, level) => `\n${' '.repeat(level + 1)}${text}`).join('');

/** Each is the value of a top-level key, which is one level more. */
const YAML: Record<string, (levels: number) => string> = {
  brackets: (levels) => `${'['.repeat(levels)}a${']'.repeat(levels)}`,
  braces: (levels) => `${'{a: '.repeat(levels)}a${'}'.repeat(levels)}`,
  'brackets that are never closed': (levels) => indented(levels, '['),
  dashes: (levels) => `\n  ${'- '.repeat(levels)}a`,
  'question marks': (levels) => `\n  ${'? '.repeat(levels)}a`,
  'indented keys': (levels) => indented(levels, 'a:'),
  'indented dashes': (levels) => indented(levels, '-'),
};

const PLACES: [string, (yaml: string) => string][] = [
  ['HANDOFF.md', (yaml) => `---\n${yaml}\n---\n# Tides`],
  ['handoff.yaml', (yaml) => yaml],
  ['.planning/.continue-here.md', (yaml) => `---\n${yaml}\n---\n`],
];

const refusal = (language: string, line: number) => [
  {
    code: 'too-deep',
    severity: 'error',
    line,
    message: `The file cannot be read: its ${language} is nested more than 64 levels deep.`,
  },
];

test.each(Object.entries(YAML))('YAML that is nested by %s is read up to the limit', (_, nest) => {
  for (const [name, place] of PLACES) {
    const read = (levels: number) => parsed(place(`goal: Chart\nnotes: ${nest(levels - 1)}`), name);
    expect(codes(read(MAX_NESTING))).toEqual([]);
    for (const levels of [MAX_NESTING + 1, 450])
      expect(read(levels).problems).toEqual(refusal('YAML', name.endsWith('.md') ? 3 : 2));
  }
});

test.each([`"${'['.repeat(200)}"`, `|\n  ${'- {'.repeat(200)}`, `[${'[a], '.repeat(200)}]`, '&a [*a]'])(
  'the YAML %.12s… is not deep',
  (value) => expect(codes(parsed(`goal: Chart\nnotes: ${value}`, 'handoff.yaml'))).toEqual([]),
);

test.each(['.planning/HANDOFF.json', 'handoff-0123456789abcdef.json'])('%s has the same limit', (name) => {
  const read = (value: string) =>
    parsed(
      `{"version": 2, "content": "a", "created_at": 1, "next_action": "Sand",\n"notes": ${value}}`,
      name,
    );
  const lists = (levels: number): string => '['.repeat(levels) + ']'.repeat(levels);
  for (const value of [lists(MAX_NESTING - 1), JSON.stringify('['.repeat(200))])
    expect(read(value).isUnreadable).toBe(false);
  for (const value of [lists(MAX_NESTING), '{"a":'.repeat(100_000), '[},'.repeat(100_000)])
    expect(read(value).problems).toEqual(refusal('JSON', 2));
});

test('a file that is too deep hides no other', async () => {
  const line = '['.repeat(1900);
  world.codeRepo().write({
    'HANDOFF.md': `---\nnext: ${line}\n ${line}\n ${line}\n---\n# Tax`,
    'docs/handoff-tides.md': '# Tide tables',
  });
  expect((await cli.list('--all')).map(({ title }) => title).sort()).toEqual(['HANDOFF.md', 'Tide tables']);
});
