import { cite } from '../shop';
import { PRAGMATIST, SCEPTIC, type Story } from '../story';

const solution = {
  title: 'Compare text without its accents',
  description: 'Decompose both sides with `normalize`, drop the marks, and then compare.',
  evidence: [cite('src/search.js', 'const wanted = query.toLowerCase();')],
};

const firstAnalysis = {
  summary: 'The search ignores case but not accents, so "bronte" is no part of "brontë".',
  solution,
  alternatives: [
    { title: 'Add a search service', description: 'Too much to run for one shop’s catalogue.' },
  ],
  open_points: ['Letters such as ø and ł do not decompose, so they still have to be typed.'],
  points: [
    {
      key: 'K1',
      topic: 'Fold both sides',
      primary: 'Remove accents from the query and from the text that it is compared with.',
      status: 'open',
      evidence: solution.evidence,
    },
    {
      key: 'K2',
      topic: 'Leave the catalogue alone',
      primary: 'Fold while searching. Names are stored and shown as their authors spell them.',
      status: 'open',
    },
  ],
};

const sceptic = `[K1] AGREE: Folding one side only would break a search that is typed with the accent.
[K2] AGREE: A second, folded column would drift from the first.`;

const pragmatist = `[K1] AGREE: Three lines, and no dependency.
[K2] AGREE: No migration is the best kind.`;

const SOURCE = `function fold(text) {
  return text.normalize('NFD').replaceAll(/\\p{Mark}/gu, '').toLowerCase();
}

export function search(books, query) {
  const wanted = fold(query);

  return books.filter(({ title, author }) => fold(\`\${title} \${author}\`).includes(wanted));
}
`;

const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { search } from '../src/search.js';

const books = [{ title: 'Jane Eyre', author: 'Charlotte Brontë' }];

test('an author is found with or without accents', () => {
  assert.deepEqual(search(books, 'bronte'), books);
  assert.deepEqual(search(books, 'Brontë'), books);
});
`;

export const accentedSearch = {
  problem: {
    title: 'Searching for Bronte does not find Brontë',
    context:
      'Most customers type without accents, and conclude that we do not stock the book.\n\nThis one went all the way before the demo opened. Its approval and its diff are under Decisions.',
  },
  solutionTitle: solution.title,
  firstAnalysis,
  laterAnalyses: [],
  replies: {
    [SCEPTIC]: { first: sceptic, later: sceptic },
    [PRAGMATIST]: { first: pragmatist, later: pragmatist },
  },
  ending: {
    final: {
      title: 'Ignore accents when searching',
      description: `## What to change

In \`src/search.js\`, fold the query and each book's title and author before comparing them: decompose with \`normalize('NFD')\`, drop the marks, and lower the case.

## How to tell that it works

Both "bronte" and "Brontë" find *Jane Eyre*.

## Left out

Letters that do not decompose, such as ø and ł.`,
      rationale: 'It fixes the searches that customers really make, with no new service or column.',
    },
    files: { 'src/search.js': SOURCE, 'test/search.test.js': TESTS },
    report: 'Added `fold` to `src/search.js` and applied it to both sides. Added a test.',
  },
} satisfies Story;
