import { primaryOf } from '@/server/agents/setup/participants';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import type { Transaction } from '@/server/store/store';
import type { Dossier } from './dossier';
import { reviewerSkipped } from './events';

/** After an analysis that a reviewer wrote in the primary's place, the round does not wait for it. */
export async function leaveOutAuthor(
  tx: Transaction,
  settings: Settings,
  { problem, round }: Dossier,
  author: string,
): Promise<void> {
  if (author === primaryOf(settings)?.name) return;
  if (!round.context.reviewers.some(({ name }) => name === author)) return;

  await tx.append(reviewerSkipped, {
    stream: streamOfProblem(problem),
    data: { reviewer: author },
    origin: { actor: 'dlg', authority: 'dlg' },
  });
}

/** Whether this reviewer wrote that analysis, by default the latest, and was left out for it. */
export function stoodIn(
  { analyses, latest, round }: Dossier,
  settings: Settings,
  reviewer: string,
  analysisUid = latest?.uid,
): boolean {
  const analysis = analyses.find(({ uid }) => uid === analysisUid);
  if (!analysis?.outputUid || analysis.author !== reviewer) return false;

  const part = round.context.reviewers.find(({ name }) => name === reviewer);
  return reviewer !== primaryOf(settings)?.name && (part?.doneThrough ?? 0) >= analysis.round;
}

export function requireNotAuthor(...whose: Parameters<typeof stoodIn>): void {
  if (!stoodIn(...whose)) return;

  const cause = `${whose[2]} wrote this analysis in the primary's place, so it cannot review it.`;
  throw new LedgerError('refused', cause, 'Ask another reviewer, or rule on the points yourself.');
}
