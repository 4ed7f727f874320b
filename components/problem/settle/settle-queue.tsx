import { Check } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useRequestedAction } from '@/components/problem/actions';
import type { Card, Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { reveal } from '@/components/ui/reveal';
import { Section } from '@/components/ui/section';
import { belongsInMargin } from './headings';
import { FoldedCard, OpenCard } from './queue-item';
import { StrandedRulings } from './stranded-rulings';
import { isField } from './use-choice-keys';
import type { UndoStack } from './use-undo-stack';

/** A huge reply can leave thousands of unclear passages. */
const AT_A_TIME = 8;

interface SettleQueueProps {
  problem: Problem;
  /** A plan is shown below, with some of the cards in its margin. */
  hasMargin: boolean;
  undoStack: UndoStack;
}

export default function SettleQueue(props: SettleQueueProps): ReactNode {
  return (
    <>
      <StrandedRulings problem={props.problem} />
      <Queue {...props} />
    </>
  );
}

/** All that waits for the person, worst first. One card is open, and stays so until it is settled. */
function Queue({ problem, hasMargin, undoStack }: SettleQueueProps): ReactNode {
  const { cards } = problem;
  const { last, isUndoing } = undoStack;
  const section = useRef<HTMLElement>(null);
  const [most, setMost] = useState(AT_A_TIME);
  const [openId, setOpenId] = useState<string | null>(null);
  const [focusRequest, requestFocus] = useState<{ on: string } | null>(null);

  // Once something is selected the debate no longer waits, so a card opens only when asked for.
  const isWaiting = problem.state === 'open' || cards.some(({ waits }) => waits);
  const isBelow = (card: Card): boolean => hasMargin && belongsInMargin(card);
  const here = cards.filter((card) => !isBelow(card));
  const first = here.find(({ waits }) => waits) ?? here[0];
  // While agents work, the first card to arrive need not be the worst.
  const opensFirst = openId !== null || (isWaiting && problem.activeJobs.length === 0);
  const open = here.find(({ id }) => id === openId) ?? (opensFirst ? first : undefined);
  if (open && open.id !== openId) setOpenId(open.id);

  function show(card: Card | undefined, on = '[data-card]'): void {
    if (card && isBelow(card)) return reveal(document.body, `[data-card="${card.id}"]`);
    if (card) setOpenId(card.id);
    requestFocus({ on });
  }
  const firstOf = (kind: Card['kind']): Card | undefined =>
    here.find((card) => card.kind === kind) ?? here[0];
  const worst = cards.find(({ waits }) => waits) ?? cards[0];
  useRequestedAction('settle', () => show(worst), !worst || !isBelow(worst));
  useRequestedAction('answer', () => show(firstOf('question'), 'textarea'));
  useRequestedAction('place', () => show(firstOf('unclear')));
  useRequestedAction('rule', () => show(firstOf('point')));

  useEffect(() => {
    const target = focusRequest && section.current?.querySelector<HTMLElement>(focusRequest.on);
    target?.focus({ preventScroll: true });
    target?.closest('[data-card]')?.scrollIntoView({ block: 'nearest' });
  }, [focusRequest]);

  // A choice takes its card away, and the keyboard goes on from the next. One that another tab took does not.
  const isOwnDoing = useRef(false);
  useEffect(() => {
    const isLost =
      document.activeElement === document.body || document.activeElement?.ariaLabel === 'Next step';
    if (!isOwnDoing.current || !isLost) return;

    isOwnDoing.current = false;
    const next = section.current?.querySelector<HTMLElement>('[data-card]') ?? section.current;
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: 'nearest' });
  }, [cards, last]);

  function undoLast(): void {
    undoStack.undoLast((cardId) => {
      setOpenId(cardId);
      requestFocus({ on: '[data-card]' });
    });
  }

  function undoOnKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, shiftKey, repeat, target } = event;
    const isUndo = key === 'z' && (ctrlKey || metaKey) && !shiftKey && !repeat;
    if (isUndo && !isField(target)) undoLast();
  }

  if (cards.length === 0 && !(last && isWaiting)) return null;

  const shown = cards.filter((card, index) => index < most || card === open);
  return (
    <Section
      ref={section}
      tabIndex={-1}
      title={
        cards.length === 0 ? 'Nothing left to settle' : isWaiting ? 'To settle' : 'Left unsettled'
      }
      meta={cards.length > 0 && cards.length}
      onKeyDown={undoOnKey}
      className="@container mb-7 outline-none"
      actions={
        <div role="status" className="text-muted flex min-w-0 items-center gap-1.5 text-sm">
          {last && (
            <>
              <Check aria-hidden className="text-success" />
              <span className="min-w-0">{last.message}</span>
              <Button
                size="sm"
                pending={isUndoing}
                aria-keyshortcuts="Control+Z Meta+Z"
                onClick={undoLast}
              >
                Undo
                <span aria-hidden className="flex gap-0.5 max-sm:hidden">
                  <Kbd keys="Mod+Z" />
                </span>
              </Button>
            </>
          )}
        </div>
      }
    >
      {cards.length > 0 && (
        <ol className="border-line-strong bg-raised divide-y overflow-clip rounded-lg border shadow-xs">
          {shown.map((card) => (
            <li key={card.id} className="first:rounded-t-lg last:rounded-b-lg">
              {card === open ? (
                <OpenCard
                  problem={problem}
                  card={card}
                  onSettled={(settled) => {
                    isOwnDoing.current = true;
                    if (settled.leadsTo) show(cards.find(({ id }) => id === settled.leadsTo));
                    undoStack.push({ ...settled, cardId: card.id });
                  }}
                />
              ) : (
                <FoldedCard
                  problem={problem}
                  card={card}
                  isBelow={isBelow(card)}
                  onOpen={() => show(card)}
                />
              )}
            </li>
          ))}
        </ol>
      )}
      {cards.length > shown.length && (
        <Button size="sm" onClick={() => setMost(most + 5 * AT_A_TIME)}>
          Show more of the {cards.length}
        </Button>
      )}
    </Section>
  );
}
