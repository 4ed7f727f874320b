import { AGENT_NAMES } from '@/machines/agent-names';
import type { JobKind, JobOutcome } from '@/machines/job/events';
import { jobTitle } from '@/machines/job/title';
import { needsThePerson, type NextStep } from '@/machines/next-step';
import { NEXT_STEP_LABELS, SETTLE_LABEL } from '@/machines/step-labels';
import { isWorkStep } from '@/machines/work-steps';
import type { PlanningAgent } from '@/server/debate/events';
import type { ProblemSummary } from '@/server/problems/list';
import { clipped } from '@/server/wording';

export interface Words {
  /** Such as "#12 Accept the work". It holds nobody's text. */
  headline: string;
  /** Two lines: the problem's title, and what has happened. */
  message: string;
  /** What the workspace opens on the problem's page. Null for the page itself. */
  action: 'settle' | 'select' | 'approve' | 'implementation' | null;
}

interface EndedJob {
  kind: JobKind;
  state: JobOutcome;
  reviewer: string | null;
  outcome: string | null;
  cause: string | null;
}

const ACTIONS: Partial<Record<NextStep, Words['action']>> = {
  answer: 'settle',
  place: 'settle',
  rule: 'settle',
  select: 'select',
  adoptPlan: 'select',
  approve: 'approve',
};

const LONGEST_LINE = 300;

export function wordsOnJob(problem: ProblemSummary, job: EndedJob): Words {
  if (job.state === 'done') return wordsFor(problem, `${jobTitle(job)}: ${job.outcome ?? 'Done.'}`);

  const words = wordsFor(problem, `${jobTitle(job)}: ${job.cause}`, 'The run did not finish');
  return { ...words, action: isWorkStep(problem.nextStep) ? 'implementation' : null };
}

export function wordsOnHeldPlan(problem: ProblemSummary, agent: PlanningAgent): Words {
  const news = 'The plan waits for your approval or your feedback.';
  return wordsFor(problem, news, `${AGENT_NAMES[agent]} is waiting`);
}

export function wordsOnReplies(problem: ProblemSummary): Words {
  return wordsFor(problem, 'The replies are in.');
}

function wordsFor(
  { id, title, nextStep, toSettle }: ProblemSummary,
  news: string,
  headline = needsThePerson(nextStep) ? NEXT_STEP_LABELS[nextStep] : 'The run has ended',
): Words {
  const count = headline === SETTLE_LABEL ? ` (${toSettle})` : '';
  return {
    headline: `#${id} ${headline}${count}`,
    message: [title, news].map(asLine).join('\n'),
    action: isWorkStep(nextStep) ? 'implementation' : (ACTIONS[nextStep] ?? null),
  };
}

/** A person's command may well print it at a terminal. */
function asLine(text: string): string {
  return clipped(text.replaceAll(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), LONGEST_LINE);
}
