import { reviewsBy } from '@/machines/round/board';
import { reviewersOf } from '@/server/agents/setup/participants';
import type { Settings } from '@/server/config/settings';
import { namingFor } from '@/server/debate/aliases';
import type { Dossier } from '@/server/debate/dossier';
import { handoffRecorded } from '@/server/debate/events';
import { requireReviewer } from '@/server/debate/panel';
import { requireNotAuthor } from '@/server/debate/stand-in';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import type { Origin } from '@/server/store/event';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import type { Composed, Occasion } from '@/server/prompts/handoff/compose';
import { NOTHING_STANDS } from '@/server/prompts/standing/compose';
import { noteShown } from '@/server/search/shown-decisions';

export function occasionFor(dossier: Dossier, settings: Settings, typedName: string): Occasion {
  const { context } = dossier.round;
  const name = requireReviewer(settings, context, typedName);
  if (!dossier.latest) {
    throw new LedgerError(
      'refused',
      'There is nothing to review yet.',
      'Analyse the problem first. To have a plan or a diff of your own reviewed, use `dlg challenge`.',
    );
  }

  requireNotAuthor(dossier, settings, name);

  const setup = reviewersOf(settings).find((each) => each.name === name);
  const to = {
    name,
    hasCode: setup?.hasCode ?? false,
    focus: setup?.focus ?? null,
    blind: reviewsBy(context, name).length === 0,
    nameOf: namingFor(context, settings.anonymous_reviewers),
  };
  return { dossier, analysis: dossier.latest, to, attachments: [], standing: NOTHING_STANDS };
}

/** `job` is the origin of the job that gave it to a runner; without one, it was copied by hand. */
export async function recordHandoff(
  tx: Transaction,
  { dossier, analysis, to, standing }: Occasion,
  { text, mode, asked, seen }: Composed,
  job?: Origin,
): Promise<number> {
  const byHand = job === undefined;
  const identity = await newIdentity(tx.db, 'contribution');

  // A runner's handoff is recorded when its run ends, and the person may have asked meanwhile.
  const queries = await tx.db.query.findMany({
    where: { problemUid: dossier.problem.uid, reviewer: to.name },
  });
  const missedQuery = queries.some(({ uid }) => !dossier.queries.some((each) => each.uid === uid));

  await tx.append(handoffRecorded, {
    stream: streamOfProblem(dossier.problem),
    data: {
      ...identity,
      reviewer: to.name,
      analysis: analysis.uid,
      mode,
      byHand,
      blind: to.blind,
      asked,
      ...(missedQuery && { missedQuery }),
    },
    texts: { handoff: text, seen: JSON.stringify(seen) },
    origin: job,
  });
  await noteShown(tx, dossier.problem, [...standing.entries, ...standing.titles]);
  return identity.number;
}
