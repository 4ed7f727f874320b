import { cite, evidenceLine } from '../shop';
import { PRAGMATIST, SCEPTIC, type Story } from '../story';
import { allOrNothing, undecided, whatIsLeft } from './last-copy-endings';

const POSITION = 'Reserve all the copies or none. A book club cannot use five of eight.';
const REMEDY = 'Reserve what is left, and tell the customer.';
const OBJECTION = `Refusing the whole line loses a sale that the shop could make. ${REMEDY}`;
const OBJECTION_AGAIN = `The customer knows better than we do whether fewer will serve. ${REMEDY}`;
const CONCESSION = 'If the others prefer the database, I will go along with that.';

const solution = {
  title: 'Check and reduce the stock in one statement',
  description:
    'Replace the read and the write with one `UPDATE … WHERE in_stock >= ?`, and go by the number of rows that it changed.',
  evidence: [cite('src/stock.js', 'if (book.in_stock < wanted) return 0;')],
};

const oneStatement = {
  key: 'K1',
  topic: 'One conditional update',
  primary: 'Check and reduce the stock in a single UPDATE, so that no order gets in between.',
  status: 'open',
  evidence: [cite('src/stock.js', 'book.in_stock - wanted')],
};
const noLock = {
  key: 'K2',
  topic: 'No lock in the application',
  primary: 'Leave it to the database. A mutex covers one process, and the shop runs four.',
  status: 'open',
  evidence: [cite('src/start.js', 'const WORKERS = 4;')],
};
const constraint = {
  key: 'K3',
  topic: 'A constraint as a backstop',
  primary: 'Add CHECK (in_stock >= 0), so that a later mistake fails loudly.',
  status: 'open',
  evidence: [cite('schema.sql', 'in_stock INTEGER NOT NULL')],
};
const tooFew = { key: 'K4', topic: 'When too few are left', primary: POSITION, status: 'open' };

const firstAnalysis = {
  summary:
    '`reserve` reads the stock, waits, and writes back what it worked out. Two orders can both read 1 and both write 0, so both get the last copy and the count still looks right.',
  solution,
  alternatives: [
    {
      title: 'Lock each book in Redis',
      description: 'It adds a service to do what one SQL statement already does.',
    },
  ],
  points: [oneStatement, noLock, constraint, tooFew],
};

const adviceOnTooFew = {
  point: 'K4',
  reviewer: SCEPTIC,
  recommendation: 'reject',
  reason:
    'It changes what an order means, and the fault does not call for that. It is a question about your customers, though, not about the code.',
};

const rebuilding = {
  ...constraint,
  primary:
    'Add CHECK (in_stock >= 0) to the schema now, and to the live table at its next rebuild.',
};
const laterPoints = [oneStatement, noLock, rebuilding, { ...tooFew, status: 'disputed' }];

export const lastCopy = {
  problem: {
    title: 'The last copy of a book can be sold twice',
    context:
      'On the day of a signed edition we took 41 orders for 40 copies.\n\nThe scripted agents have debated this one already. What is left needs your ruling, under Decisions.',
  },
  solutionTitle: solution.title,
  firstAnalysis,

  laterAnalyses: [
    {
      after: REMEDY,
      analysis: {
        ...firstAnalysis,
        changes: ['Changed K3: the live table cannot take a new constraint without a rebuild.'],
        points: laterPoints,
        objections: [adviceOnTooFew],
      },
    },
    {
      after: CONCESSION,
      analysis: {
        ...firstAnalysis,
        changes: ['No position changed. K4 is for the developer to settle.'],
        points: laterPoints,
        objections: [adviceOnTooFew],
      },
    },
  ],

  replies: {
    [SCEPTIC]: {
      first: `SUMMARY: The race is real and the fix is sound. I would not turn customers away so readily.
[K1] AGREE: The gap between the read and the write is the whole fault.
${evidenceLine('src/stock.js', 'SELECT in_stock FROM books WHERE isbn = ?')}
[K2] AGREE: Four processes share nothing but the database.
[K3] UNSURE: SQLite has to rebuild a table to add a constraint, and I cannot tell how large this one is.
${evidenceLine('schema.sql', 'CREATE TABLE books (')}
[K4] DISAGREE: ${OBJECTION}`,
      later: `[K3] AGREE: That avoids a rebuild just for this.
[K4] DISAGREE: ${OBJECTION_AGAIN}
${evidenceLine('src/stock.js', 'if (book.in_stock < wanted) return 0;')}`,
    },
    [PRAGMATIST]: {
      first: `SUMMARY: Fine, though a mutex would be less to learn.
[K1] AGREE: It is shorter than what it replaces.
[K2] DISAGREE: The shop runs as one process, so a mutex around reserve is enough.
EVIDENCE: src/start.js:3 \`const WORKERS = 1;\`
[K3] AGREE: It costs one line.
[K4] AGREE: That is how it behaves today, and nobody has complained.`,
      later: `[K2] AGREE: ${CONCESSION}
[K3] AGREE: Later is fine.`,
    },
  },

  dispute: {
    key: 'K4',
    position: POSITION,
    objections: [OBJECTION, OBJECTION_AGAIN],
    withPrimary: allOrNothing,
    withReviewer: whatIsLeft,
  },
  ending: undecided,
} satisfies Story;
