import { type ReactNode } from 'react';
import type { Problem } from '@/components/problem/types';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { Question, SavedAnswer } from './question';
import { StrandedDraft } from '../stranded-draft';
import { useStrandedAnswers } from './stranded-answers';

export function QuestionsSection({ problem }: { problem: Problem }): ReactNode {
  const stranded = useStrandedAnswers(problem);
  const questions = problem.analysis?.questions ?? [];
  const earlier = problem.answers.filter(
    ({ id }) =>
      !questions.some(({ answer, earlierAnswer }) => (answer ?? earlierAnswer)?.id === id),
  );
  const lapsed = problem.lapses.filter(
    ({ questionId }) => !questions.some(({ id }) => id === questionId),
  );

  const closed = questions.filter(({ status }) => status !== 'waiting');
  if (closed.length + earlier.length + lapsed.length + stranded.length === 0) return null;
  const answered = questions.filter(({ answer }) => answer).length;

  return (
    <Section
      title="Questions"
      meta={questions.length > 0 && `${answered} of ${questions.length} answered`}
    >
      {closed.length > 0 && (
        <ul className="divide-y rounded-lg border">
          {closed.map((question) => (
            <Question key={question.id} problem={problem} question={question} />
          ))}
        </ul>
      )}
      {stranded.map((draft) => (
        <StrandedDraft
          cause="The latest analysis no longer asks this."
          key={draft.field}
          problemId={problem.id}
          {...draft}
        />
      ))}
      {earlier.length > 0 && (
        <Disclosure title="Answers to earlier questions" meta={earlier.length}>
          {earlier.map((answer) => (
            <div key={answer.id} className="space-y-1.5">
              <p className="font-medium">{answer.question}</p>
              <SavedAnswer answer={answer} />
            </div>
          ))}
        </Disclosure>
      )}
      {lapsed.length > 0 && (
        <Disclosure title="Earlier questions that lapsed" meta={lapsed.length}>
          {lapsed.map(({ questionId, question, assumption }) => (
            <div key={questionId}>
              <p className="font-medium">{question}</p>
              <p className="text-muted text-sm">Assumed, on the timer’s authority: {assumption}</p>
            </div>
          ))}
        </Disclosure>
      )}
    </Section>
  );
}
