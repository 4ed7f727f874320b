import { useMutation } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Analysis, Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { listed } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { AnswerForm, useAnswerDraft } from './answer-form';
import { PassedQuestion } from './passed-question';

interface QuestionProps {
  problem: Problem;
  question: Analysis['questions'][number];
}

/** One that no longer waits. Until then it is a card of the queue. */
export function Question({ problem, question }: QuestionProps): ReactNode {
  const { id: questionId, question: asked, answer } = question;
  const row = useRef<HTMLLIElement>(null);
  const draft = useAnswerDraft(problem, question);
  const [isEditing, setIsEditing] = useState(false);
  const withdraw = useMutation(useTRPC().primary.withdrawAnswer.mutationOptions());
  const showsForm = isEditing || draft.unsaved;

  // The form is about to go, so the keyboard goes on from its question.
  function finish(): void {
    setIsEditing(false);
    if (document.activeElement === document.body || row.current?.contains(document.activeElement)) {
      row.current?.focus({ preventScroll: true });
    }
  }

  function cancel(): void {
    draft.discard();
    finish();
  }

  return (
    <li
      ref={row}
      aria-label={asked}
      tabIndex={-1}
      onInput={() => setIsEditing(true)}
      className="space-y-2 px-4 py-3 outline-none"
    >
      <div className="flex items-start gap-2">
        <p className="min-w-0 flex-1 font-medium">
          <InlineCode text={asked} />
        </p>
        {!showsForm && (
          <Button
            size="sm"
            variant="ghost"
            icon={Pencil}
            className="-my-0.5 -mr-2"
            onClick={() => setIsEditing(true)}
          >
            {answer ? 'Edit answer' : 'Answer'}
          </Button>
        )}
      </div>
      {(showsForm || !answer) && <QuestionFacts problem={problem} question={question} />}
      {answer && <SavedAnswer answer={answer} />}
      {showsForm && (
        <AnswerForm {...{ problem, question, draft }} autoFocus={isEditing} onSettled={finish}>
          <Button variant="ghost" onClick={cancel}>
            {draft.unsaved ? 'Discard changes' : 'Cancel'}
          </Button>
          {answer && (
            <Button
              variant="ghost"
              pending={withdraw.isPending}
              onClick={() =>
                withdraw.mutate({
                  problemId: problem.id,
                  questionId,
                  seen: { answerId: answer.id },
                })
              }
            >
              Withdraw answer
            </Button>
          )}
        </AnswerForm>
      )}
    </li>
  );
}

/** What to know before answering. */
export function QuestionFacts({ problem, question }: QuestionProps): ReactNode {
  const { assumption, earlierAnswer } = question;

  return (
    <>
      {assumption && (
        <p className="text-muted text-sm">
          It assumed: <InlineCode text={assumption} />
        </p>
      )}
      <PassedQuestion problem={problem} question={question} />
      {earlierAnswer && (
        <p className="text-muted text-sm whitespace-pre-wrap">
          It has changed its assumption since you answered: {earlierAnswer.text}
        </p>
      )}
    </>
  );
}

export function SavedAnswer({ answer }: { answer: Problem['answers'][number] }): ReactNode {
  const { text, assumed, pointKeys } = answer;

  return (
    <div className="border-success-line border-l-2 pl-3">
      <p className="whitespace-pre-wrap">{text}</p>
      <p className="text-faint text-xs">
        {assumed ? 'You accepted the assumption' : 'Your saved answer'}
        {pointKeys.length > 0 && ` · decides ${listed(pointKeys)}`}
      </p>
    </div>
  );
}
