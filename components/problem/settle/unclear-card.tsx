import type { ReactNode } from 'react';
import { ReplyLink } from '@/components/problem/board/reply-link';
import { PlaceButtons } from '@/components/problem/reviews/place-buttons';
import { UnclearWords } from '@/components/problem/reviews/unclear-list';
import { CardBody, type CardProps } from './card-parts';
import { passageOn } from './headings';

export function UnclearCard({ problem, card, onSettled }: CardProps<'unclear'>): ReactNode {
  const words = passageOn(problem, card);
  if (!words) return null;

  const { replyId, passage, key, text, line } = words;
  const placing = { replyId, selection: { passage }, key: key ?? undefined };
  return (
    <CardBody
      choices={<PlaceButtons placing={placing} board={problem.board} onSettled={onSettled} />}
    >
      <UnclearWords text={text} />
      <p className="text-muted">
        These words may hold an objection, and do not count as agreement.{' '}
        <ReplyLink replyId={replyId} line={line} />
      </p>
    </CardBody>
  );
}
