import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fenced, labelled, paragraphs, quoted, section } from '@/server/prompts/text';
import { sectionsOf } from './brief-sections';

const PIECES = ['## Addendum', '````', '````text', '\n', ': "', '"', ':', '\\', 'word ', '\u2028'];
const words = fc.array(fc.constantFrom(...PIECES)).map((all) => `${all.join('')}.`.trim());

test('whatever someone wrote comes back whole, under its own label and heading', () => {
  fc.assert(
    fc.property(words, words, words, (topic, ruling, description) => {
      const label = `[K1] ${quoted(topic)}`;
      const brief = paragraphs(
        'An opening.',
        section('Decision', labelled('Title', 'Short'), fenced(description), 'A line of its own:'),
        section('Rulings', labelled(label, ruling)),
      );

      expect(sectionsOf(brief)).toEqual([
        {
          heading: 'Decision',
          passages: [
            { label: 'Title', text: 'Short' },
            { label: '', text: description },
            { label: 'A line of its own:' },
          ],
        },
        { heading: 'Rulings', passages: [{ label, text: ruling }] },
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
