import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Point } from '@/components/problem/types';
import { CopyButton } from '@/components/ui/copy-button';
import { IconButton } from '@/components/ui/icon-button';
import { PassageRow } from './passage-row';
import { tagsOf } from './passage-tags';
import { passagesOn, type Passage } from './passages';
import { PlacingBar, type Picked } from './placing-bar';
import { pageOfLine, pagesOf } from './reply-pages';
import type { Reply } from './types';
import { useSelectedWords } from './use-selected-words';

interface ReplyTextProps {
  reply: Reply;
  board: Point[];
  /** The line to mark. Each new object brings it into view again. */
  marked: { line: number } | null;
}

/** A reply word for word, with each passage marked, and the means to place any of its words. */
export function ReplyText({ reply, board, marked }: ReplyTextProps): ReactNode {
  const { body, withdrawn } = reply;
  const pages = useMemo(() => pagesOf(body), [body]);
  const [turned, setTurned] = useState<{ to: number; since: typeof marked } | null>(null);
  const [picked, setPicked] = useState<Picked | null>(null);
  const box = useRef<HTMLDivElement>(null);
  const mark = useRef<HTMLElement>(null);

  const index = turned?.since === marked ? turned.to : pageOfLine(pages, marked?.line ?? 1);
  const page = pages[index];
  const turnTo = (to: number): void => setTurned({ to, since: marked });
  const rows = useMemo(() => {
    const passages = page ? passagesOn(page, reply) : [];
    return passages.map((passage) => ({ passage, tags: tagsOf(reply, passage) }));
  }, [page, reply]);

  useEffect(() => {
    mark.current?.scrollIntoView({ block: 'center' });
  }, [marked]);

  useSelectedWords(box, (words, line) => {
    const start = rows.findLast(({ passage }) => passage.line <= line);
    if (start && !withdrawn) setPicked(pick(start.passage, words));
  });

  function stopPlacing(): void {
    const opener = box.current?.querySelector<HTMLElement>('[aria-pressed=true]');
    (opener ?? box.current)?.focus({ preventScroll: true });
    document.getSelection()?.removeAllRanges();
    setPicked(null);
  }

  return (
    <div className="@container flex min-h-0 min-w-0 flex-col rounded-lg border">
      <div className="bg-subtle flex min-h-9 shrink-0 flex-wrap items-center gap-x-1 rounded-t-[7px] border-b py-1 pr-1 pl-3">
        <div className="flex flex-1 basis-48 flex-wrap items-baseline gap-x-2">
          <h3 className="text-sm font-semibold">Word for word</h3>
          {!withdrawn && (
            <p className="text-faint text-xs">To place words, select them or press a mark.</p>
          )}
        </div>
        {pages.length > 1 && <Pager index={index} count={pages.length} turnTo={turnTo} />}
        <CopyButton iconOnly text={body} label="Copy reply" />
      </div>
      <div
        key={index}
        ref={box}
        role="group"
        aria-label="Reply text"
        tabIndex={0}
        className="relative flex-1 overflow-y-auto py-1.5 -outline-offset-2"
      >
        <ul className="space-y-0.5">
          {rows.map(({ passage, tags }) => (
            <PassageRow
              key={passage.line}
              {...{ passage, tags }}
              markedLine={marked?.line}
              markRef={mark}
              picked={
                picked?.selection.line === passage.line && picked.selection.words === undefined
              }
              onPick={withdrawn ? undefined : () => setPicked(pick(passage))}
            />
          ))}
        </ul>
      </div>
      {picked && (
        <PlacingBar
          key={picked.selection.line}
          replyId={reply.id}
          {...{ board, picked }}
          onDone={stopPlacing}
        />
      )}
    </div>
  );
}

/** With no words, the whole passage. */
function pick({ line, keys, rows }: Passage, words?: string): Picked {
  return {
    selection: { line, words },
    words: words ?? rows.map(({ text }) => text).join('\n'),
    key: keys.length === 1 ? keys[0] : undefined,
  };
}

interface PagerProps {
  index: number;
  count: number;
  turnTo: (index: number) => void;
}

function Pager({ index, count, turnTo }: PagerProps): ReactNode {
  const turnBy = (step: number): void => turnTo((index + step + count) % count);

  return (
    <>
      <IconButton size="sm" icon={ChevronLeft} label="Previous page" onClick={() => turnBy(-1)} />
      <span className="text-muted text-xs tabular-nums">
        Page {index + 1} of {count}
      </span>
      <IconButton size="sm" icon={ChevronRight} label="Next page" onClick={() => turnBy(1)} />
    </>
  );
}
