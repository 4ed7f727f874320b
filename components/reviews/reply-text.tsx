import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { CopyButton } from '@/components/ui/copy-button';
import { IconButton } from '@/components/ui/icon-button';
import { pageOfLine, pagesOf } from './reply-pages';

interface ReplyTextProps {
  body: string;
  /** The line to mark. Each new object brings it into view again. */
  marked: { line: number } | null;
}

/** A reply word for word, with line numbers. */
export function ReplyText({ body, marked }: ReplyTextProps): ReactNode {
  const pages = useMemo(() => pagesOf(body), [body]);
  const [turned, setTurned] = useState<{ to: number; since: typeof marked } | null>(null);
  const mark = useRef<HTMLElement>(null);

  const index = turned?.since === marked ? turned.to : pageOfLine(pages, marked?.line ?? 1);
  const { firstLine = 1, lines = [] } = pages[index] ?? {};
  const turnTo = (to: number): void => setTurned({ to, since: marked });

  useEffect(() => {
    mark.current?.scrollIntoView({ block: 'center' });
  }, [marked]);

  return (
    <div className="flex min-h-0 min-w-0 flex-col overflow-hidden rounded-lg border">
      <div className="bg-subtle flex min-h-9 items-center gap-1 border-b pr-1 pl-3">
        <h3 className="mr-auto text-sm font-semibold">Word for word</h3>
        {pages.length > 1 && <Pager index={index} count={pages.length} turnTo={turnTo} />}
        <CopyButton iconOnly text={body} label="Copy reply" />
      </div>
      <div
        key={index}
        role="group"
        aria-label="Reply text"
        tabIndex={0}
        className="overflow-y-auto py-2 font-mono text-xs/5 -outline-offset-2 max-md:max-h-96"
      >
        {lines.map((text, offset) => {
          const line = firstLine + offset;
          const isMarked = line === marked?.line;

          return (
            <div key={line} className={cn('flex gap-3 pr-3', isMarked && 'bg-warning-soft')}>
              <span className="text-faint min-w-9 shrink-0 pl-2 text-right select-none">
                {line}
              </span>
              <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">
                {isMarked ? (
                  <mark ref={mark} className="text-fg bg-transparent">
                    {text}
                  </mark>
                ) : (
                  text
                )}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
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
