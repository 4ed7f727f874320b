import { reviewsBy } from '@/machines/round/board';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import type { Dossier } from '@/server/debate/dossier';
import type { ReviewerView } from '@/server/debate/views/reviewers';
import { holdOn, holdsInForce } from '@/server/jobs/holds';
import { jobsOn } from '@/server/jobs/queries';
import { runnablesOf } from '@/server/rounds/accounts';
import type { Rows } from '@/server/store/rows';
import { failedReviewsOf, type FailedReview } from '@/server/views/failed-reviews';

export interface NotReviewed extends FailedReview {
  /** It has no runner. */
  isByHand?: boolean;
}

type Reason = Omit<FailedReview, 'reviewer'>;

/** The usage limit for which a reviewer's job waits, or for which one with no key would. */
export async function limitOn(
  db: Rows,
  project: Project,
  reviewer: string,
  jobId?: string,
): Promise<Reason | null> {
  if ((await holdsInForce(db)).length === 0) return null;

  const { account } =
    runnablesOf(readSettings(project)).find(
      ({ role, name }) => role === 'reviewer' && name === reviewer,
    ) ?? {};
  const hold = account === undefined ? null : await holdOn(db, account, jobId);
  return (
    hold && {
      cause: `The queue is paused for it: ${hold.reason}`,
      fix: hold.endsAt
        ? 'Challenge it again then.'
        : `When the limit has passed, run \`${shownCommand(project, 'jobs', '--resume')}\` and challenge it again.`,
    }
  );
}

/** Why each of these reviewers, none of which is running, has no review of the latest version. */
export async function whyNotReviewed(
  db: Rows,
  project: Project,
  dossier: Dossier,
  reviewers: ReviewerView[],
): Promise<NotReviewed[]> {
  if (reviewers.length === 0) return [];

  const { context } = dossier.round;
  const id = String(dossier.problem.number);
  const command = (...words: string[]): string => `\`${shownCommand(project, ...words)}\``;
  const failed = await failedReviewsOf(db, dossier);
  const pauses = new Map<string, Reason | null>();
  for (const { name } of reviewers) pauses.set(name, await limitOn(db, project, name));
  const jobs = (await jobsOn(db, dossier.problem.uid, 2 * reviewers.length + 10)).filter(
    ({ queuedAt }) => queuedAt >= (dossier.latest?.createdAt ?? ''),
  );

  function reasonOf({ name, runner, skipped, gaveNoVerdict }: ReviewerView): Reason {
    const again = 'Challenge it again.';
    const pause = pauses.get(name);
    const failure = failed.find(({ reviewer }) => reviewer === name);
    const { error } = jobs.find(({ reviewer }) => reviewer === name) ?? {};

    if (skipped)
      return { cause: 'You went on without it.', fix: `Run ${command('run', id, name)}.` };
    if (gaveNoVerdict)
      return {
        cause: 'Its reply holds no verdict.',
        fix: `Read it with ${command('show', id)}. ${again}`,
      };
    if (reviewsBy(context, name).some(({ round }) => round === context.analyses.length))
      return {
        cause: 'It is unsure of every point.',
        fix: `Ask it again: ${command('run', id, name)}`,
      };
    if (runner === 'none') {
      const fix = `Copy ${command('handoff', id, name)} to it, and store its reply with ${command('review', id, name)}.`;
      return { cause: 'It reviews by copy and paste.', fix };
    }
    if (runner === 'unapproved') {
      const fix = `Run ${command('config', 'approve-runners')}.`;
      return { cause: 'Its runner is not approved for this project.', fix };
    }
    if (failure && pause) return { cause: failure.cause, fix: pause.fix };
    return (
      failure ?? pause ?? error ?? { cause: 'It has not been run on this version.', fix: again }
    );
  }

  return reviewers.map((reviewer) => {
    const { cause, fix } = reasonOf(reviewer);
    return { reviewer: reviewer.name, cause, fix, isByHand: reviewer.runner === 'none' };
  });
}
