import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/problem/badges';
import type { Card, Problem } from '@/components/problem/types';
import { cn } from '@/components/ui/cn';
import { InlineCode } from '@/components/ui/inline-code';
import type { CardProps } from './card-parts';
import { ConfirmCard } from './confirm-card';
import { headingOf } from './headings';
import { ImportedCard } from './imported-card';
import { PointCard } from './point-card';
import { QuestionCard } from './question-card';
import { UnclearCard } from './unclear-card';

export function OpenCard({ card, ...shared }: CardProps<Card['kind']>): ReactNode {
  const { tag, title } = headingOf(shared.problem, card);

  return (
    <article
      data-card={card.id}
      tabIndex={-1}
      aria-label={`${tag}: ${title}`}
      className="rounded-[inherit] -outline-offset-2"
    >
      <h3 className="flex items-start gap-2 px-4 py-3">
        <Title problem={shared.problem} card={card} isOpen />
      </h3>
      {card.kind === 'point' && <PointCard card={card} {...shared} />}
      {card.kind === 'question' && <QuestionCard card={card} {...shared} />}
      {card.kind === 'unclear' && <UnclearCard card={card} {...shared} />}
      {card.kind === 'imported' && <ImportedCard card={card} {...shared} />}
      {card.kind === 'confirm' && <ConfirmCard card={card} {...shared} />}
    </article>
  );
}

interface ItemProps {
  problem: Problem;
  card: Card;
}

export function FoldedCard({
  isBelow,
  onOpen,
  ...item
}: ItemProps & { isBelow: boolean; onOpen: () => void }): ReactNode {
  return (
    <button
      type="button"
      onClick={onOpen}
      className="hover:bg-hover flex w-full items-start gap-2 rounded-[inherit] px-4 py-2 text-left -outline-offset-2"
    >
      <Title {...item} isOpen={false} />
      {isBelow && <ArrowDown aria-hidden className="text-faint mt-0.5" />}
    </button>
  );
}

function Title({ problem, card, isOpen }: ItemProps & { isOpen: boolean }): ReactNode {
  const { icon: Icon, tag, title } = headingOf(problem, card);
  // Until the primary takes it up, a concern's topic is its author's words, which its card shows.
  const isInBody =
    isOpen &&
    card.kind === 'point' &&
    card.sides.every(({ reviewer }) => reviewer) &&
    card.sides.length > 0;

  return (
    <>
      <Icon aria-hidden className={cn('mt-0.5', isOpen ? 'text-accent' : 'text-faint')} />
      <span className={cn('min-w-0 flex-1 text-sm', isOpen ? 'font-semibold' : 'truncate')}>
        <span
          className={cn(
            'text-faint mr-1 text-xs font-normal',
            card.kind === 'point' && 'font-mono',
          )}
        >
          {tag}
        </span>{' '}
        {isInBody ? 'A reviewer’s concern' : <InlineCode text={title} />}
      </span>
      {card.kind === 'point' && <SeverityBadge severity={card.severity} />}
    </>
  );
}
