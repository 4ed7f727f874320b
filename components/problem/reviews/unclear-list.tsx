import { useRef, useState, type ReactNode } from 'react';
import { OwnWords } from '@/components/problem/board/own-words';
import { useToastSettled } from '@/components/problem/settle/settled';
import type { Point, UnclearPassage } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { InlineCode } from '@/components/ui/inline-code';
import { PlaceButtons } from './place-buttons';

/** A huge reply can leave thousands, and each has controls to lay out. */
const AT_A_TIME = 20;

interface UnclearListProps {
  passages: UnclearPassage[];
  board: Point[];
  /** Left out where they are all from one reply. */
  authorOf?: (passage: UnclearPassage) => string;
  linkTo: (passage: UnclearPassage) => ReactNode;
}

/** Unclear passages in their authors' words, each with the buttons that place it. */
export function UnclearList({ passages, board, authorOf, linkTo }: UnclearListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const toast = useToastSettled();
  const [most, setMost] = useState(AT_A_TIME);

  // The row goes with its buttons, so the keyboard carries on from the one that takes its place.
  function focusNeighbour(index: number): void {
    const rows = list.current?.children;
    const next = rows?.[index + 1] ?? rows?.[index - 1];
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  return (
    <>
      <ul
        ref={list}
        aria-label="Unclear passages"
        className="border-warning-line divide-y rounded-lg border"
      >
        {passages.slice(0, most).map((each, index) => {
          const { replyId, passage, key, text } = each;
          const topic = board.find((point) => point.key === key)?.topic;
          const subject = key ?? 'no particular point';

          return (
            <li
              key={`${replyId}:${passage}`}
              data-card={`unclear-${replyId}-${passage}`}
              tabIndex={-1}
              className="space-y-2 p-3 -outline-offset-2 first:rounded-t-lg last:rounded-b-lg"
            >
              <div className="flex flex-wrap items-baseline justify-between gap-x-3 text-sm">
                <p className="line-clamp-2 min-w-0 font-medium">
                  {authorOf ? `${authorOf(each)} on ${subject}` : `On ${subject}`}
                  {topic && (
                    <span className="text-muted font-normal">
                      {' '}
                      · <InlineCode text={topic} />
                    </span>
                  )}
                </p>
                {linkTo(each)}
              </div>
              <UnclearWords text={text} />
              <PlaceButtons
                placing={{ replyId, selection: { passage }, key: key ?? undefined }}
                board={board}
                onSettled={(settled) => {
                  toast(settled);
                  focusNeighbour(index);
                }}
              />
            </li>
          );
        })}
      </ul>
      {passages.length > most && (
        <Button size="sm" onClick={() => setMost(most + AT_A_TIME)}>
          Show more of the {passages.length}
        </Button>
      )}
    </>
  );
}

/** A long passage scrolls, so that its buttons stay in sight. */
export function UnclearWords({ text }: { text: string }): ReactNode {
  const words = <OwnWords verbatim text={text} />;
  if (text.length < 600 && text.split('\n').length < 10) return words;

  return (
    <div tabIndex={0} className="max-h-48 overflow-y-auto">
      {words}
    </div>
  );
}
