import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHandoff } from '../../../electron/engine/tasks/read/handoff';
import { excerptOf, search } from '../../../electron/engine/views/search';
import { cli } from '../../helpers/cli';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

test('remembered words never change an answer, whatever was typed before', async () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abA '), maxLength });
  const property = fc.asyncProperty(
    fc.array(text(20)),
    fc.array(text(5), { minLength: 20 }),
    async (documents, queries) => {
      const entries = new Map(
        documents.map((document, id) => [
          `${id}`,
          { handoff: { format: 'markdown', title: '', recorded: {}, document } },
        ]),
      );
      for (const query of queries) {
        const words = query.toLowerCase().split(' ');
        expect((await search(entries, query)).flat().sort()).toEqual(
          documents
            .flatMap((document, id) =>
              words.every((word) => document.toLowerCase().includes(word)) ? `${id}` : [],
            )
            .sort(),
        );
      }
    },
  );
  await fc.assert(property, { seed: 5 });
});

const entryOf = (title, document = '') => ({
  handoff: { format: 'markdown', title, recorded: {}, document },
});
const isFound = async (entry, query) => (await search(new Map([['id', entry]]), query)).flat().length > 0;

test('the whole title ranks before a phrase in one, its words, the branch and the text', async () => {
  const entries = new Map(
    Object.entries({
      text: entryOf('Deploy', 'Run the health check'),
      branch: { handoff: { ...entryOf('Probe').handoff, recorded: { branch: 'health-check' } } },
      words: entryOf('Check on its health'),
      phrase: entryOf('Add a health check'),
      whole: entryOf('Health check'),
    }),
  );
  expect(await search(entries, 'health  CHECK')).toEqual([
    ['whole'],
    ['phrase'],
    ['words'],
    ['branch'],
    ['text'],
  ]);
});

test.each([
  ['Café', 'cafe'],
  ['cafe', 'CAFÉ'],
  ['Cafe\u0301 crème', 'café creme'],
  ['Łódź', 'lodz'],
  ['Straße', 'strasse'],
  ['İzmir', 'izmir'],
])('%s is found by %s', async (title, query) => expect(await isFound(entryOf(title), query)).toBe(true));

test('an excerpt shows the text as it was written', () =>
  expect(excerptOf(entryOf('Menu', `First\n${'é'.repeat(60)} the crème brûlée`), 'brulee')).toMatch(
    /^….*crème brûlée$/,
  ));

test.each(['start here', 'suggested skills', 'resume point', 'existing stashes', 'blocked on the user'])(
  '"%s" finds no mstack handoff, though each says it',
  async (query) => {
    const handoff = parsed(sample('mstack.md'));
    expect(handoff.document.toLowerCase()).toContain(query);
    expect(await isFound({ handoff }, query)).toBe(false);
  },
);

test("what is typed into the template is found, even in the template's words", async () => {
  const file = (
    await cli.run('new', world.repo().path, '--title', 'Docs', '--next', 'List the suggested skills')
  ).out.trim();
  expect(await isFound({ handoff: readHandoff(file).handoff }, 'suggested skills')).toBe(true);
});
