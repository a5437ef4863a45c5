import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatOf } from '../../../electron/engine/formats';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, sample } from '../../helpers/world';

/** A sample, the name to save it under, and a word of it that the reading shows. */
const FORMATS = [
  ['mstack.md', 'home/.mstack/handoffs/shop/x.md', 'CSV'],
  ['handoff-file.txt', 'x.handoff', 'retry'],
  ['hyperflow/split-invoices/handoff.md', '.hyperflow-handoff/split-invoices/handoff.md', 'npm test'],
  ['subagent-mcp.json', 'handoff-0123456789abcdef.json', 'sessions'],
  ['plain-labels.md', 'HANDOFF.md', 'image'],
  ['plain-front-matter.md', 'HANDOFF.md', 'Search'],
  ['plain.yaml', 'handoff.yaml', 'Render'],
  ['gsd.json', '.planning/HANDOFF.json', 'Shared'],
  ['gsd-notes.md', '.planning/.continue-here.md', 'Draft'],
  ['gstack.md', 'home/.gstack/projects/shop/checkpoints/x.md', 'Coupon'],
  ['compound-engineering.md', 'x.md', 'Gift'],
];

const SECRET_STARTS = ['token=', 'token:', '://a:', 'eyJ-', 'sk-', '-----BEGIN PRIVATE KEY-----'];

const MARKS = ['`', '*', '|', '<', '> ', '1', 'a:', '['];
const PLAIN_PARTS = [
  '- a\n', '| a |\n', '## Next steps\n', 'Commit: 1234567\n', 'Next: a\n', '2026-03-04 ',
  '## Next steps\n### a\n- b:\n', '## Tests\n```\ncd a\nmake \\\n', '## Session 1 (2026-03-04)\nNext: a\n',
]; // prettier-ignore

/** What each parser looks for. One text stands for all that the plain reader reads, and one JSON for all masking. */
const PIECES = {
  'mstack.md': [...MARKS, ...SECRET_STARTS, '## Next steps\n', '- Blocked on the user: a\n  - b\n'],
  'handoff-file.txt': ['a:', 'FILES\n'],
  'hyperflow/split-invoices/handoff.md': ['`', '*', '|', '| a |\n', '- a\n'],
  'subagent-mcp.json': ['`', '*', 'Next: a\n', '- a\n', ...SECRET_STARTS],
  'plain-labels.md': [...MARKS, ...PLAIN_PARTS],
  'plain.yaml': ['[', 'a:', '> ', '- a\n', 'Next: a\n'],
};

const ACCENTS = 'für Señor Café';
const utf16 = (text) => Buffer.from(text, 'utf16le');
const SAVED_FORMS = {
  'with a byte order mark': (text) => `\ufeff${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'without a last newline': (text) => text.trimEnd(),
  'as UTF-16LE': (text) => utf16(`\ufeff${text}`),
  'as UTF-16BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'as UTF-16 without a byte order mark': utf16,
  'as Latin-1': (text) => Buffer.from(text, 'latin1'),
};

const meaning = ({ title, writtenAt, folder, recorded, nextStep, openQuestions, gates, problems }) => ({
  title,
  writtenAt,
  folder,
  recorded,
  nextStep,
  openQuestions,
  gates,
  // These say that the format's own tool is stricter than we are.
  problems: problems.filter(({ code }) => code !== 'checker-fails' && code !== 'padded-heading'),
});

/** The reader turns a parser's exception into this code, so its absence shows that none was thrown. */
async function expectReadable(content, name) {
  const handoff = parsed(content, name);
  expect(codes(handoff)).not.toContain('unreadable');
  expect(codes(handoff)).not.toContain('too-large');
  // The reader puts this in place of an empty title, where a format should have fallen back on the file's name.
  expect(handoff.title).not.toBe('Untitled');
  if (!handoff.isUnreadable) await formatOf(handoff).describe(handoff, { cited: null, options: {} });
}

describe.each(FORMATS)('%s', (file, name, word) => {
  const text = sample(file);

  test.each(Object.entries(SAVED_FORMS))('reads the same when saved %s', (_, save) => {
    world.write('.hyperflow-handoff/split-invoices/task.md', '# Task');
    const accented = text.replace(word, `${word} ${ACCENTS}`);
    const clean = meaning(parsed(accented, name));
    expect(JSON.stringify(clean)).toContain(ACCENTS);
    expect(Buffer.from(save(accented))).not.toEqual(Buffer.from(accented));
    expect(meaning(parsed(save(accented), name))).toEqual(clean);
  });

  test('never throws on a damaged copy', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 8 }),
      fc.constantFrom(
        '\n',
        '|',
        '`',
        '**',
        '```\n',
        '## ',
        ': ',
        '---\n',
        '"',
        '[',
        '9999-99-99',
        'constructor',
        '1e999',
      ),
    );
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(40), piece), { minLength: 1, maxLength: 8 });
    const damage = (list) =>
      list.reduce(
        (current, [at, cut, insert]) => current.slice(0, at) + insert + current.slice(at + cut),
        text,
      );
    // Few random bytes get past the decoder, which is the same for every format.
    const contents = fc.oneof({ arbitrary: edits.map(damage), weight: 9 }, fc.uint8Array().map(Buffer.from));
    await fc.assert(
      fc.asyncProperty(contents, (content) => expectReadable(content, name)),
      { seed: 1225, numRuns: 140 },
    );
  });

  if (name.endsWith('.json'))
    test('never throws on values of the wrong type', async () => {
      const record = fc.dictionary(fc.constantFrom(...Object.keys(JSON.parse(text))), fc.jsonValue());
      await fc.assert(
        fc.asyncProperty(record, (values) =>
          expectReadable(JSON.stringify({ ...JSON.parse(text), ...values }), name),
        ),
        { seed: 1225, numRuns: 200 },
      );
    });

  // At this size a parser that is quadratic or worse would never finish.
  test('finishes on 2 MiB of any one repeated piece', async () => {
    for (const piece of [' ', '\n', ...(PIECES[file] ?? [])]) {
      const fill = (bytes) => piece.repeat(bytes / JSON.stringify(piece).slice(1, -1).length);
      const content = name.endsWith('.json')
        ? JSON.stringify({ ...JSON.parse(text), content: fill(950_000), next_action: fill(950_000) })
        : text.replace(
            /\n(?=- Approved|- Move|1\. Weight|RULES|\| result| {2}- Render|- No sender|2\. Open|1\. Show)/,
            () => `\n${fill(1_900_000)}\n`,
          );
      expect(content.length).toBeGreaterThan(900_000);
      await expectReadable(content, name);
    }
  });
});

test.each([
  ['a line above the title', (text) => `Saved by the agent\n\n${text}`],
  [
    'upper-case labels and headings',
    (text) =>
      text.replace(
        /^## .*|\b(Handoff|Repository|Branch|Tree|Written|Resume point|Green|Due|Blocked on the user|Recommended):/gm,
        (label) => label.toUpperCase(),
      ),
  ],
  [
    'bold labels',
    (text) =>
      text.replace(
        /\b(Repository|Branch|HEAD|Tree|Written|Resume point|Green|Due|Blocked on the user):/g,
        '**$1:**',
      ),
  ],
  [
    'bold labels with the colon outside',
    (text) => text.replace(/\b(Repository|Branch|HEAD|Tree|Written|Resume point|Green|Due):/g, '**$1**:'),
  ],
  ['other bullets', (text) => text.replace(/^( *)- /gm, '$1* ')],
  ['a spelled-out date', (text) => text.replace('2026-12-20 14:30', 'December 20, 2026 at 2:30 PM')],
])('mstack with %s reads the same', (_, change) => {
  const text = sample('mstack.md');
  expect(change(text)).not.toBe(text);
  expect(meaning(parsed(change(text)))).toEqual(meaning(parsed(text)));
});

test('colour codes are read through, and named', () => {
  const coloured = parsed(sample('mstack.md').replace(/^#.*/gm, '\x1b[1m$&\x1b[0m'));
  expect([coloured.title, codes(meaning(coloured))]).toEqual(['Fix CSV export quoting', ['colour-codes']]);
});

test.each([1797760800, 1797760800000, '1797760800000', '2026-12-20T10:00:00Z'])(
  'the time %j in a record',
  (time) => {
    const record = JSON.stringify({ ...JSON.parse(sample('subagent-mcp.json')), created_at: time });
    expect(parsed(record, 'record.json').writtenAt).toBe('2026-12-20T10:00:00.000Z');
  },
);
