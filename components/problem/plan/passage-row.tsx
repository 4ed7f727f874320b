import { Check, Gavel, MessageSquarePlus } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { ChangePoint } from '@/components/problem/settle/change-point';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { CodeBlock } from '@/components/ui/code-block';
import { Deferred } from '@/components/ui/deferred';
import { WordDiff } from '@/components/ui/diff';
import { IconButton } from '@/components/ui/icon-button';
import { InlineCode } from '@/components/ui/inline-code';
import { Markdown } from '@/components/ui/markdown';
import { CommentForm, useCommenting, type Commenting } from './comments';
import { MarginNotes } from './margin-notes';
import { hasNotes, WHOLE, type Passage } from './passages';
import { SelectableText } from './selectable-text';
import type { Part, PlanProps } from './types';

const PartDiff = lazy(() => import('./part-diff'));

interface RowProps extends PlanProps {
  passage: Passage;
}

/** A passage with what was said of it: beside it where there is room, and otherwise below. */
export function PassageRow(props: RowProps): ReactNode {
  const { problem, plan, passage } = props;
  const { id, key, topic, part } = passage;
  const commenting = useCommenting(problem.id, passage);
  const [isRuling, setIsRuling] = useState(false);
  const point = problem.board.find((each) => each.key === key);
  const [comparing, setComparing] = useState(false);

  const isWhole = id === WHOLE;
  const text = part && withoutTitle(part, problem.title);
  if (text === '' && !key && !part?.before && !hasNotes(passage)) return null;

  return (
    <div
      role="group"
      aria-label={isWhole ? 'On the whole' : key ? `${key} ${topic}` : `From line ${part?.line}`}
      className={cn(
        'grid grid-cols-1 items-start gap-x-6 gap-y-3 py-3',
        !isWhole && '@3xl:grid-cols-[minmax(0,1fr)_21rem]',
      )}
    >
      <div className="space-y-1">
        {(key !== null || isWhole || part?.before) && (
          <Heading {...props} commenting={commenting} onRule={() => setIsRuling(!isRuling)}>
            {part?.before && (
              <Button size="sm" variant="ghost" onClick={() => setComparing(!comparing)}>
                {comparing ? 'Show the text' : 'Show what changed'}
              </Button>
            )}
          </Heading>
        )}
        {part && comparing && part.before ? (
          <WordDiff before={part.before} after={part.text} />
        ) : (
          text !== null && (
            <SelectableText onComment={commenting.start}>
              {plan.isDiff ? (
                <Deferred fallback={<CodeBlock text={text} label={`diff of ${topic}`} />}>
                  <PartDiff patch={text} isFolded={isFolded(props)} onComment={commenting.start} />
                </Deferred>
              ) : (
                <Markdown text={text} />
              )}
            </SelectableText>
          )
        )}
        {!part && topic && (
          <p className="text-muted line-through">
            <InlineCode text={topic} />
          </p>
        )}
      </div>
      <div
        className={cn(
          'grid grid-cols-1 items-start gap-2 text-sm empty:hidden',
          isWhole && '@3xl:grid-cols-2',
        )}
      >
        <MarginNotes {...props} />
        {isRuling && point && (
          <div className="rounded-lg border p-3">
            <ChangePoint
              {...{ problem, point }}
              showsSides={false}
              onDone={() => setIsRuling(false)}
            />
          </div>
        )}
        {commenting.isOpen && <CommentForm {...props} commenting={commenting} />}
      </div>
    </div>
  );
}

interface HeadingProps extends RowProps {
  commenting: Commenting;
  onRule: () => void;
  children: ReactNode;
}

function Heading({
  problem,
  plan,
  passage,
  commenting,
  onRule,
  children,
}: HeadingProps): ReactNode {
  const { id, key, part } = passage;
  const point = problem.board.find((each) => each.key === key);
  const hasChoices = [...passage.raised.map(({ said }) => said), ...passage.undecided].some(
    (each) => each.key === key,
  );
  const isAdded = plan.changes.some((each) => each.key === key && each.change === 'added');

  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-2">
      {id === WHOLE && <h3 className="font-semibold">On the whole</h3>}
      {key && <span className="text-faint font-mono text-xs">{key}</span>}
      {part && point?.status === 'agreed' && (
        <Badge tone="success" icon={Check} className="bg-transparent">
          Agreed
        </Badge>
      )}
      {part?.before && <Badge tone="info">Changed</Badge>}
      {isAdded && <Badge tone="info">Added</Badge>}
      {key && !part && <Badge>Removed</Badge>}
      {children}
      <div className="ml-auto flex">
        {point && !hasChoices && problem.takes.includes('point.ruled') && (
          <IconButton
            size="sm"
            icon={Gavel}
            label={point.ruling ? `Change ruling on ${key}` : `Rule on ${key}`}
            onClick={onRule}
          />
        )}
        {(id === WHOLE || (key && part)) && (
          <IconButton
            size="sm"
            icon={MessageSquarePlus}
            label={`Comment on ${key ?? 'the whole'}`}
            onClick={() => commenting.start()}
          />
        )}
      </div>
    </div>
  );
}

/** The page's own heading says it already. */
function withoutTitle({ line, text }: Part, title: string): string {
  const [first = '', ...rest] = text.split('\n');
  const isTitle = line <= 3 && /^#+ +(.*)$/.exec(first)?.[1]?.trim() === title;
  return isTitle ? rest.join('\n').replace(/^\s*\n/, '') : text;
}

/** Laying out more lines than this at once would freeze the page. */
const MOST_LINES = { inAll: 1500, withNotes: 600 };

function isFolded({ plan, passage }: RowProps): boolean {
  const { line = 0, lastLine = 0 } = passage.part ?? {};
  if ((plan.parts.at(-1)?.lastLine ?? 0) <= MOST_LINES.inAll) return false;
  return passage.raised.length === 0 || lastLine - line > MOST_LINES.withNotes;
}
