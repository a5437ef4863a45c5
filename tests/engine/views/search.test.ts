import fc from 'fast-check';
import { expect, test } from 'vitest';
import { search } from '../../../electron/engine/views/search';

test('remembered words never change an answer, whatever was typed before', async () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abA '), maxLength });
  const property = fc.asyncProperty(
    fc.array(text(20)),
    fc.array(text(5), { minLength: 20 }),
    async (documents, queries) => {
      const entries = new Map(
        documents.map((document, id) => [`${id}`, { handoff: { title: '', recorded: {}, document } }]),
      );
      for (const query of queries) {
        const words = query.toLowerCase().split(' ');
        expect(await search(entries, query)).toEqual(
          documents.flatMap((document, id) =>
            words.every((word) => document.toLowerCase().includes(word)) ? `${id}` : [],
          ),
        );
      }
    },
  );
  await fc.assert(property, { seed: 5 });
});
