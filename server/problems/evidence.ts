import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import type { Caller } from './caller';
import { evidenceAdded } from './events';
import { requireAlternative, requireProblem, streamOfProblem } from './find';
import { checkQuotes } from './quotes/check-quotes';
import type { CheckedQuote, Quote, QuoteCheck } from './quotes/types';

interface NewEvidence extends Quote {
  problemId: number;
  alternativeId?: number | null;
}

export async function addEvidence(
  { project, store, origin }: Caller,
  { problemId, alternativeId, quote, source }: NewEvidence,
): Promise<{ evidenceId: number; check: QuoteCheck }> {
  const checked = await checkQuotes(readSettings(project).workdir, [{ quote, source }]);
  const [{ check }] = checked as [CheckedQuote];

  return store.write(origin, async (tx) => {
    const problem = await requireProblem(tx.db, problemId);
    const alternative = alternativeId ? await requireAlternative(tx.db, alternativeId) : null;
    if (alternative && (alternative.problemUid !== problem.uid || alternative.deleted)) {
      throw new LedgerError(
        'not_found',
        `Problem #${problemId} has no alternative #${alternative.number}.`,
        'Name one of its own alternatives, or none.',
      );
    }

    const evidenceId = await appendEvidence(tx, problem, alternative, { quote, source, check });
    return { evidenceId, check };
  });
}

export async function appendEvidence(
  tx: Transaction,
  problem: { uid: string },
  alternative: { uid: string } | null,
  { quote, source, check }: CheckedQuote,
): Promise<number> {
  const identity = await newIdentity(tx.db, 'evidence');
  await tx.append(evidenceAdded, {
    stream: streamOfProblem(problem),
    data: { ...identity, alternative: alternative?.uid ?? null },
    texts: { quote, source, check: JSON.stringify(check) },
  });
  return identity.number;
}
