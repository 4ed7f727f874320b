import type { Analysis, Job, Problem, Reviewer } from './types';

export function unansweredQuestions({ analysis }: Problem): Analysis['questions'] {
  return analysis?.questions.filter(({ status }) => status === 'waiting') ?? [];
}

export function reviewersAwaited({ reviewers }: Problem): Reviewer[] {
  return reviewers.filter(({ owesReply }) => owesReply);
}

export function latestReplyOf(
  { replies }: Problem,
  name: string,
): Problem['replies'][number] | undefined {
  return replies.findLast(({ reviewer }) => reviewer === name);
}

/** What only the person can close. */
export function leftToSettle({ board, roundState, importedDisagreements }: Problem): {
  points: number;
  /** Objections that their reviewers have withdrawn. The board counts their points as settled. */
  withdrawn: number;
  imported: number;
} {
  const objections = board.flatMap(({ disagreements }) => disagreements);
  const points = board.filter(
    ({ settled, disagreements }) =>
      disagreements.some(({ state }) => state === 'standing') ||
      (!settled && roundState === 'needsRuling'),
  );

  return {
    points: points.length,
    withdrawn: objections.filter(({ state }) => state === 'withdrawn').length,
    imported: importedDisagreements.filter(({ resolution }) => !resolution).length,
  };
}

export function countToSettle(problem: Problem): number {
  const { points, withdrawn, imported } = leftToSettle(problem);
  return points + withdrawn + imported;
}

/** The active jobs that belong to the debate. An implementation shows under Decisions. */
export function debateJobs({ activeJobs }: Problem): Job[] {
  return activeJobs.filter(isDebateJob);
}

export function isDebateJob({ kind }: Job): boolean {
  return !['implement', 'apply', 'revert', 'compare'].includes(kind);
}

export function canRunRounds({ primary, reviewers }: Problem): boolean {
  const hasRunner = reviewers.some(({ onPanel, runner }) => onPanel && runner === 'approved');
  return primary?.kind === 'command' && hasRunner;
}

/** This problem's reviewers, and any other that has a part in its debate. */
export function reviewersOf({ reviewers, replies, withdrawnReplies }: Problem): Reviewer[] {
  const replied = new Set([...replies, ...withdrawnReplies].map(({ reviewer }) => reviewer));
  return reviewers.filter(({ name, onPanel }) => onPanel || replied.has(name));
}

export function canRevisit({ takes, memory }: Problem): boolean {
  return takes.includes('problem.superseded') && !memory.revisitedIn;
}
