import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import { LimitsOnProblem } from '@/components/shell/jobs/usage-limits';
import { RunNotices } from '@/components/shell/jobs/run-notes';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useOpenDialog } from '../open-dialog';
import type { Job, Problem } from '../types';
import { useStartRun } from '../use-start-run';
import { debateJobs, isDebateJob } from './debate-jobs';
import { PausedRounds } from './paused-rounds';

/** The jobs under way or, with none, what the last one left for the person to know. */
export default function Notices({ problem }: { problem: Problem }): ReactNode {
  const { lastJob, pausedCycle, unreadOutput } = problem;
  const active = debateJobs(problem);
  if (active.length > 0) return active.map(({ id }) => <JobPanel key={id} jobId={id} />);

  const unread = unreadOutput && isNews(problem, unreadOutput.createdAt) ? unreadOutput : null;
  const ended =
    lastJob && isDebateJob(lastJob) && isNews(problem, lastJob.endedAt) ? lastJob : null;

  return (
    <>
      {pausedCycle && <PausedRounds problem={problem} paused={pausedCycle} />}
      {unread && <UnreadAnswer outputId={unread.id} />}
      {ended && <EndedJob problem={problem} job={ended} />}
      <LimitsOnProblem problemId={problem.id} />
    </>
  );
}

/** Nothing has moved the problem on since. */
function isNews({ analysis, selection }: Problem, at: string | null): boolean {
  return at !== null && [analysis, selection].every((later) => !later || later.createdAt <= at);
}

function EndedJob({ problem, job }: { problem: Problem; job: Job }): ReactNode {
  const { id, kind, reviewer, error, outcome, runs } = job;
  const open = useOpenDialog();
  const start = useStartRun(problem.id);
  const goOn = useMutation(useTRPC().rounds.continue.mutationOptions());

  function retry(): void {
    if (reviewer) start.mutate({ reviewer });
    else if (kind === 'analyse' || kind === 'finalise') start.mutate({ stage: kind });
    else if (problem.cycleState === 'halted') goOn.mutate({ problemId: problem.id });
    else open({ kind: 'rounds' });
  }

  const stillOwed = problem.reviewers.some(({ name, owesReply }) => name === reviewer && owesReply);
  // Above a plan stands a list of all who have not reviewed it, with the causes.
  const failed = error !== null && (reviewer === null || (stillOwed && !problem.analysis?.plan));
  const changedFiles = runs.some((run) => run.changedFiles.length > 0);

  if (failed || changedFiles) {
    return <JobPanel jobId={id} onRetry={retry} />;
  }
  // Rounds that ended as they should leave nothing to say that the next step does not.
  const fellShort = problem.roundsStoppedEarly || runs.some(({ failure }) => failure !== null);

  return (
    <>
      {kind === 'cycle' && !problem.pausedCycle && fellShort && (
        <Callout tone="neutral" title="Not everything was run">
          {outcome}
        </Callout>
      )}
      <RunNotices runs={runs} />
    </>
  );
}

function UnreadAnswer({ outputId }: { outputId: number }): ReactNode {
  const open = useOpenDialog();

  return (
    <Callout
      tone="warning"
      title="The primary’s answer could not be read"
      actions={
        <Button onClick={() => open({ kind: 'repair', outputId })}>Repair the answer</Button>
      }
    >
      It is saved. Mending its JSON spares you another run.
    </Callout>
  );
}
