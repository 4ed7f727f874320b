import type { Dossier } from '@/server/debate/dossier';
import { handoffStateOf } from '@/server/debate/views/reviewers';
import { runsOn } from '@/server/jobs/queries';
import type { Rows } from '@/server/store/rows';

export interface FailedReview {
  reviewer: string;
  cause: string;
  fix: string;
}

/** Reviewers whose latest run on this round failed, and who have not replied to it otherwise. */
export async function failedReviewsOf(db: Rows, dossier: Dossier): Promise<FailedReview[]> {
  const reviews = (await runsOn(db, dossier.problem.uid)).filter(
    ({ stage, round }) => stage === 'review' && round === dossier.latest?.round,
  );
  const latest = new Map(reviews.map((run) => [run.agent, run.failure]));

  return [...latest].flatMap(([reviewer, failure]) =>
    failure && handoffStateOf(dossier, reviewer) !== 'replied'
      ? { reviewer, cause: failure.cause, fix: failure.fix }
      : [],
  );
}
