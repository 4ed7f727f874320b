import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { saveDrafts, type Draft } from '@/components/shell/drafts/use-draft';
import type { Analysis, Point, Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Disclosure } from '@/components/ui/disclosure';

interface AnswerFormProps {
  problem: Problem;
  question: Analysis['questions'][number];
  draft: Draft;
  autoFocus: boolean;
  onDone: () => void;
}

export function AnswerForm({
  problem,
  question,
  draft,
  autoFocus,
  onDone,
}: AnswerFormProps): ReactNode {
  const { id: questionId, assumption, answer } = question;
  const record = useMutation(useTRPC().primary.answerQuestion.mutationOptions());
  const [pointKeys, setPointKeys] = useState(answer?.pointKeys ?? []);
  const target = { problemId: problem.id, questionId, pointKeys };

  async function finishAfter(saving: Promise<unknown>, drafts: Draft[]): Promise<void> {
    if (await saveDrafts(drafts, saving)) onDone();
  }

  function save(event: FormEvent): void {
    event.preventDefault();
    void finishAfter(record.mutateAsync({ ...target, answer: draft.text }), [draft]);
  }

  function acceptAssumption(): void {
    void finishAfter(record.mutateAsync({ ...target, useAssumption: true }), []);
  }

  function cancel(): void {
    draft.discard();
    onDone();
  }

  return (
    <form onSubmit={save}>
      <DraftTextarea
        draft={draft}
        hideLabel
        minRows={2}
        placeholder="Your answer"
        autoFocus={autoFocus}
      />
      <div className="flex flex-wrap items-start gap-2">
        <Button type="submit" size="sm" pending={record.isPending} disabled={!draft.text.trim()}>
          Save answer
        </Button>
        {assumption && (
          <Button size="sm" pending={record.isPending} onClick={acceptAssumption}>
            Use assumption
          </Button>
        )}
        {answer && (
          <Button size="sm" variant="ghost" onClick={cancel}>
            {draft.unsaved ? 'Discard changes' : 'Cancel'}
          </Button>
        )}
        {problem.board.length > 0 && (
          <PointChoice board={problem.board} keys={pointKeys} onChange={setPointKeys} />
        )}
      </div>
    </form>
  );
}

interface PointChoiceProps {
  board: Point[];
  keys: string[];
  onChange: (keys: string[]) => void;
}

function PointChoice({ board, keys, onChange }: PointChoiceProps): ReactNode {
  return (
    <Disclosure
      title="Also record a point decision (optional)"
      meta={keys.join(', ')}
      className="data-[state=open]:w-full sm:data-[state=closed]:ml-auto"
    >
      <fieldset>
        <legend className="text-muted mb-1 text-sm">
          Saving makes this answer your ruling on each ticked point.
        </legend>
        {board.map(({ key, topic, ruling }) => (
          <Checkbox
            key={key}
            label={`${key} · ${topic}`}
            hint={ruling && `Ruled now: ${ruling.text}`}
            checked={keys.includes(key)}
            onChange={(ticked) =>
              onChange(ticked ? [...keys, key] : keys.filter((each) => each !== key))
            }
          />
        ))}
      </fieldset>
    </Disclosure>
  );
}
