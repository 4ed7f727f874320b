import type { JobKind, JobOutcome } from '@/machines/job/events';
import { jobTitle } from '@/machines/job/title';
import type { NextStep } from '@/machines/next-step';
import { NEXT_STEP_LABELS } from '@/machines/step-labels';
import { isWorkStep } from '@/machines/work-steps';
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

const ACTIONS: Partial<Record<NextStep, Words['action']>> = {
  answer: 'settle',
  place: 'settle',
  rule: 'settle',
  select: 'select',
  approve: 'approve',
};

const LONGEST_LINE = 300;

export function wordsFor(
  { id, title, nextStep }: ProblemSummary,
  news: string,
  { needsYou, hasFailed }: { needsYou: boolean; hasFailed: boolean },
): Words {
  const next = needsYou && nextStep !== 'none' ? NEXT_STEP_LABELS[nextStep] : 'The run has ended';
  return {
    headline: `#${id} ${hasFailed ? 'The run did not finish' : next}`,
    message: [title, news].map(asLine).join('\n'),
    action: isWorkStep(nextStep)
      ? 'implementation'
      : hasFailed
        ? null
        : (ACTIONS[nextStep] ?? null),
  };
}

export function newsOfJob(job: {
  kind: JobKind;
  state: JobOutcome;
  reviewer: string | null;
  outcome: string | null;
  cause: string | null;
}): string {
  return `${jobTitle(job)}: ${job.state === 'done' ? (job.outcome ?? 'Done.') : job.cause}`;
}

/** A person's command may well print it at a terminal. */
function asLine(text: string): string {
  return clipped(text.replaceAll(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), LONGEST_LINE);
}
