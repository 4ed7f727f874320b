import type { ReactNode } from 'react';
import { AnswerForm, useAnswerDraft } from '@/components/problem/overview/answer-form';
import { QuestionFacts } from '@/components/problem/overview/question';
import type { Analysis } from '@/components/problem/types';
import { CardBody, type CardProps } from './card-parts';

export function QuestionCard({ card, ...props }: CardProps<'question'>): ReactNode {
  const question = props.problem.analysis?.questions.find(({ id }) => id === card.questionId);
  return question && <Asked {...props} question={question} />;
}

type AskedProps = Omit<CardProps<'question'>, 'card'> & { question: Analysis['questions'][number] };

function Asked({ problem, question, onSettled }: AskedProps): ReactNode {
  const draft = useAnswerDraft(problem, question);

  return (
    <CardBody choices={<AnswerForm {...{ problem, question, draft, onSettled }} />}>
      <QuestionFacts problem={problem} question={question} />
    </CardBody>
  );
}
