import { SHOP_FILES } from '../shop';
import type { Ending } from '../story';

interface Variant {
  title: string;
  /** What the proposal says about an order for more than is left. */
  tooFew: string;
  why: string;
  /** The statements that run when the update changed no row. */
  otherwise: string;
}

function ending({ title, tooFew, why, otherwise }: Variant): Ending {
  const description = `## What to change

1. In \`src/stock.js\`, check and reduce the stock in one \`UPDATE\`. Use no lock.
2. In \`schema.sql\`, add \`CHECK (in_stock >= 0)\`. The live table gets it at its next rebuild.

## When too few are left

${tooFew}

## How to tell that it works

Of two orders for the last copy at the same moment, exactly one gets it.`;

  const stock = `const TAKE = 'UPDATE books SET in_stock = in_stock - ? WHERE isbn = ? AND in_stock >= ?';

/** Resolves to the number of copies that were set aside. */
export async function reserve(db, isbn, wanted) {
  const { changes } = await db.run(TAKE, wanted, isbn, wanted);
  if (changes === 1) return wanted;

  ${otherwise}
}
`;
  const schema = SHOP_FILES['schema.sql'].replace('INTEGER NOT NULL', '$& CHECK (in_stock >= 0)');

  return {
    final: {
      title,
      description,
      rationale: `One statement leaves no gap for a second order. ${why}`,
    },
    files: { 'src/stock.js': stock, 'schema.sql': schema },
    report:
      'Rewrote `reserve` around one conditional update, and added the constraint to `schema.sql`. No test covers it, because the project has no test database.',
  };
}

export const allOrNothing = ending({
  title: 'Reserve in one statement, all or nothing',
  tooFew: 'Reserve nothing, as today.',
  why: 'You chose to keep an order whole.',
  otherwise: 'return 0;',
});

export const whatIsLeft = ending({
  title: 'Reserve in one statement, as many as are left',
  tooFew: 'Reserve what is left and return that number, so that the customer can be told.',
  why: 'You chose to sell what is left.',
  otherwise: `const book = await db.get('SELECT in_stock FROM books WHERE isbn = ?', isbn);
  return book.in_stock > 0 ? reserve(db, isbn, Math.min(wanted, book.in_stock)) : 0;`,
});

export const undecided = ending({
  title: 'Reserve stock in one statement',
  tooFew:
    'Your own decision on K4 applies if you made one: it is in the brief, though a script cannot read it. Otherwise this is **unresolved**, between all or nothing and what is left, and it stays as it is today.',
  why: 'It takes neither side on short orders.',
  otherwise: 'return 0;',
});
