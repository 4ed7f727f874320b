import { roundStateOf } from '@/server/debate/dossier';
import { jobAwaitedAnswers } from '@/server/jobs/events';
import { streamOfProblem } from '@/server/problems/find';
import { subjectOf } from '@/server/store/event';
import { dataOf, localFactsOf } from '@/server/store/log';
import type { Upgrading } from '@/server/store/projection';
import { cyclePaused } from './events';

/** Format 2 kept a wait for answers in the job's stream, which the cycle chart does not read. */
export async function takeOverWaitsForAnswers({ rows, append }: Upgrading): Promise<void> {
  const where = { type: jobAwaitedAnswers.type, arrived: false };

  for (const event of await rows.event.findMany({ where })) {
    const { analysis, questions, ...progress } = dataOf(jobAwaitedAnswers, event);
    const link = await rows.jobProblem.findFirstOrThrow({ where: { jobUid: subjectOf(event) } });
    const problem = { uid: link.problemUid };
    const { analyses, answered, lapsed, final } = (await roundStateOf(rows, problem)).context;

    const links = await rows.jobProblem.findMany({ where: { problemUid: problem.uid } });
    const laterJobs = await rows.job.count({
      where: { uid: { in: links.map(({ jobUid }) => jobUid) }, queuedAt: { gt: event.at } },
    });
    const answers = {
      questions: questions.filter((each) => !answered.includes(each) && !lapsed.includes(each)),
      oneLapsed: questions.some((each) => lapsed.includes(each)),
    };
    const stillWaits = answers.oneLapsed || answers.questions.length > 0;
    const { state } = await rows.problem.findUniqueOrThrow({ where: problem });
    if (!stillWaits || laterJobs > 0 || analyses.at(-1) !== analysis || final || state !== 'open')
      continue;

    await append(cyclePaused, {
      stream: streamOfProblem(problem),
      data: { ...progress, answers },
      local: (await localFactsOf<object>(rows, event.id)) ?? {},
    });
  }
}
