import type { ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { ChoiceRow } from '@/components/problem/settle/choice-row';
import type { OnSettled, Settled } from '@/components/problem/settle/settled';
import type { Analysis, Problem } from '@/components/problem/types';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft, type Draft } from '@/components/shell/drafts/use-draft';
import { PointChoice, usePointChoice } from './point-choice';
import { ANSWER_FIELD } from './stranded-answers';

type Question = Analysis['questions'][number];

export function useAnswerDraft(
  problem: Problem,
  { id, question, answer, earlierAnswer }: Question,
): Draft {
  const saved = answer ?? earlierAnswer;
  return useDraft(
    problem.id,
    ANSWER_FIELD + id,
    `Answer to “${question}”`,
    saved?.assumed ? '' : saved?.text,
  );
}

interface AnswerFormProps {
  problem: Problem;
  question: Question;
  draft: Draft;
  autoFocus?: boolean;
  onSettled: OnSettled;
  /** Further controls of its row. */
  children?: ReactNode;
}

export function AnswerForm(props: AnswerFormProps): ReactNode {
  const { problem, question, draft, autoFocus, onSettled, children } = props;
  const { id: questionId, assumption, answer, earlierAnswer } = question;
  const { primary } = useTRPCClient();
  const choice = usePointChoice(problem.board, (answer ?? earlierAnswer)?.pointKeys ?? []);
  const seen = { answer: draft.base, assumption, rulingIds: choice.rulingIds };
  const onQuestion = { problemId: problem.id, questionId };

  async function record(given: { answer: string } | { useAssumption: true }): Promise<Settled> {
    const { undo } = await primary.answerQuestion.mutate({
      ...onQuestion,
      ...given,
      pointKeys: choice.keys,
      seen,
    });
    if ('answer' in given) draft.markSaved();
    return {
      message: 'answer' in given ? 'Answer saved' : 'Assumption accepted',
      undo: answer ? undefined : () => primary.withdrawAnswer.mutate({ ...onQuestion, ...undo }),
    };
  }

  return (
    <form onSubmit={(event) => event.preventDefault()}>
      <DraftTextarea
        draft={draft}
        hideLabel
        minRows={2}
        placeholder="Your answer"
        autoFocus={autoFocus}
        aria-keyshortcuts={assumption ? '2' : '1'}
      />
      <ChoiceRow
        label="Answer"
        revision={assumption}
        onSettled={onSettled}
        choices={[
          ...(assumption
            ? [{ label: 'Use assumption', act: () => record({ useAssumption: true }) }]
            : []),
          {
            label: 'Save answer',
            saves: { isEmpty: !draft.text.trim() },
            act: () => record({ answer: draft.text }),
          },
        ]}
      >
        {children}
        {problem.board.length > 0 && <PointChoice board={problem.board} choice={choice} />}
      </ChoiceRow>
    </form>
  );
}
