import type { ReactNode } from 'react';
import { OwnWords } from '@/components/problem/board/own-words';
import { reviewerLabel } from '@/components/problem/board/participants';
import { ReplyLink } from '@/components/problem/board/reply-link';
import { UnclearList } from '@/components/problem/reviews/unclear-list';
import { Badge } from '@/components/ui/badge';
import { SavedComment } from './comments';
import { MarginChoices } from './margin-choices';
import { Note } from './note';
import { ObjectionNote } from './objection-note';
import type { Passage } from './passages';
import type { PlanProps } from './types';

const REMARKS = {
  doubt: 'cannot judge it',
  remark: 'in summary',
  agreement: 'agreeing',
  unclear: 'unclear',
};

export function MarginNotes({ problem, passage }: PlanProps & { passage: Passage }): ReactNode {
  const { key, raised, unclear, undecided, remarks, comments } = passage;
  const { ruling } = problem.board.find((point) => point.key === key) ?? {};
  function lastOn(point: string | null): string | undefined {
    if (undecided.some((each) => each.key === point)) return undefined;
    const notes = raised.filter(({ said }) => said.key === point);
    return (notes.findLast(({ said }) => 'standing' in said) ?? notes.at(-1))?.id;
  }

  return (
    <>
      {raised.map(({ id, said }) => (
        <ObjectionNote
          key={id}
          problem={problem}
          said={said}
          hasChoices={id === lastOn(said.key)}
        />
      ))}
      {unclear.length > 0 && (
        <div className="space-y-2">
          <UnclearList
            passages={unclear}
            board={problem.board}
            authorOf={({ reviewer }) => `Unclear words of ${reviewerLabel(problem, reviewer)}`}
            linkTo={({ replyId, line }) => <ReplyLink replyId={replyId} line={line} />}
          />
        </div>
      )}
      {undecided.map((point) => (
        <Note
          key={point.key}
          data-card={`point-${point.key}`}
          aria-label={`${point.key} is open`}
          heading={<span className="font-medium">No reviewer has agreed to {point.key}</span>}
          className="border-warning-line"
        >
          <MarginChoices problem={problem} point={point} isOpen />
        </Note>
      ))}
      {ruling && (
        <Note
          aria-label={`Your ruling on ${key}`}
          heading={
            <>
              <span className="font-medium">You</span>
              <Badge tone="info">{ruling.side === 'primary' ? 'Kept as it is' : 'Ruled'}</Badge>
            </>
          }
        >
          {ruling.text !== passage.part?.text && <OwnWords text={ruling.text} />}
        </Note>
      )}
      {remarks.map(({ kind, key: on, reviewer, text, replyId }) => (
        <p key={`${replyId} ${on}`} className="text-muted px-1 whitespace-pre-wrap">
          <span className="font-medium">
            {reviewerLabel(problem, reviewer)}, {REMARKS[kind]}:
          </span>{' '}
          {text}
        </p>
      ))}
      {comments.map((comment) => (
        <SavedComment key={comment.id} comment={comment} />
      ))}
    </>
  );
}
