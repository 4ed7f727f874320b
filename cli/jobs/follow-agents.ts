import type { Api } from '@/client/api';
import { requireDone, type Job } from '@/client/job-ending';
import { isInsideRun } from '@/server/config/inside-run';
import { shownCommand } from '@/server/config/shown-command';
import type { JsonOption, YesOption } from '../arguments';
import { printNotice } from '../output';
import { requirePerson } from '../person';
import { asksAtTerminal } from '../questions';
import type { Session } from '../session';
import { attend } from './follow';
import { askForWay, goOn, limitsToSettle } from './limits';

interface Following extends JsonOption, YesOption {
  /** Told of each job in which the work goes on. */
  onNext?: (jobId: string) => void;
}

/**
 * `followJob` for a job that runs agents. If one meets a usage limit, a person at the terminal chooses
 * how to go on, and the job that is returned is the last one.
 */
export async function followAgents(
  session: Session,
  jobId: string,
  starter: Api,
  options: Following,
): Promise<Job> {
  const { project } = session;
  const asks = asksAtTerminal(options) && !options.json && !isInsideRun(project);
  const followed = new Set([jobId]);
  const asked = new Set<string>();
  let job = await attend(session, jobId, starter);
  if (!job.runs.some(({ failure }) => failure?.kind === 'rateLimited')) return requireDone(job);

  for (;;) {
    const [limit] = await limitsToSettle(
      session,
      (each) => followed.has(each.jobId) && !asked.has(each.runId),
    );
    if (!limit) return requireDone(job);
    asked.add(limit.runId);

    const way = asks ? await askForWay(limit) : null;
    if (!way) {
      const retry = shownCommand(project, 'retry', String(limit.problem.id), limit.agent);
      printNotice(`To go on after the limit of ${limit.agent}, or with another agent: ${retry}`);
      continue;
    }

    const person = requirePerson(session, {});
    const next = await goOn(session, person, limit, way);
    followed.add(next);
    options.onNext?.(next);
    job = await attend(session, next, person);
  }
}
