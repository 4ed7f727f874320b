import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Analysis, Problem } from '@/components/problem/types';

interface PassedQuestionProps {
  problem: Problem;
  question: Analysis['questions'][number];
}

/** What became of a question that has no answer, or what will. */
export function PassedQuestion({ problem, question }: PassedQuestionProps): ReactNode {
  const text = question.answer ? null : wordingFor(problem, question);
  if (!text) return null;

  return (
    <p className="text-muted flex gap-1.5 text-sm">
      <Timer aria-hidden className="text-faint mt-0.5" />
      {text}
    </p>
  );
}

function wordingFor(
  { countdown }: Problem,
  question: Analysis['questions'][number],
): string | null {
  if (question.passed === 'lapsed') {
    return 'Lapsed: the work went on with the assumption, on the timer’s authority. You can still answer.';
  }
  if (question.passed === 'overtaken') {
    return 'Nobody answered this before the final proposal. You can still answer.';
  }
  if (!countdown?.questionIds.includes(question.id)) return null;

  const when = new Date(countdown.lapsesAt).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return `Lapses on ${when}, and the work then goes on with the assumption.`;
}
