import { plural } from '@/server/wording';

interface Findings {
  drifted: { problemId: number; work: { path: string }[]; quotes: { path: string }[] }[];
  elsewhere: { problemId: number }[];
}

/** One line for wherever a decision is shown, if its code is not in this tree. */
export function describeAbsence(
  { drifted, elsewhere }: Findings,
  id: number | null,
): string | null {
  if (elsewhere.some(({ problemId }) => problemId === id)) return 'This branch never had its code.';

  const found = drifted.find(({ problemId }) => problemId === id);
  if (!found) return null;

  const [first, ...others] = new Set([...found.work, ...found.quotes].map(({ path }) => path));
  const where = others.length > 0 ? `${first} and ${plural(others.length, 'other file')}` : first;
  const what = found.work.length > 0 ? 'Its work' : 'The code that it quotes';
  return `${what} in ${where} has gone or been rewritten. See dlg check.`;
}
