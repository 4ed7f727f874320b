import type { Problem, Reviewer } from './types';

export function panelOf({ reviewers }: Problem): Reviewer[] {
  return reviewers.filter(({ onPanel }) => onPanel);
}

/** It has an approved command, and so needs no copying and pasting. */
export function hasRunner({ runner }: Pick<Reviewer, 'runner'>): boolean {
  return runner === 'approved';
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

/** This problem's reviewers, and any other that has a part in its debate. */
export function reviewersOf({ reviewers, replies, withdrawnReplies }: Problem): Reviewer[] {
  const replied = new Set([...replies, ...withdrawnReplies].map(({ reviewer }) => reviewer));
  return reviewers.filter(({ name, onPanel }) => onPanel || replied.has(name));
}
