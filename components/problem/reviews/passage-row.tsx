import { Plus } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { cn } from '@/components/ui/cn';
import { toneText, type Tone } from '@/components/ui/tone';
import type { Tag } from './passage-tags';
import type { Passage } from './passages';

const EDGES: Record<Tone, string> = {
  neutral: 'border-l-transparent',
  accent: 'border-l-accent',
  success: 'border-l-success',
  warning: 'border-l-warning',
  danger: 'border-l-danger',
  info: 'border-l-info',
};

interface PassageRowProps {
  passage: Passage;
  tags: Tag[];
  markedLine: number | undefined;
  markRef: Ref<HTMLElement>;
  picked: boolean;
  /** Left out if its words cannot be placed. */
  onPick?: () => void;
}

/** One passage word for word, beside what it counts for. Pressing that picks the passage. */
export function PassageRow(props: PassageRowProps): ReactNode {
  const { passage, tags, markedLine, markRef, picked, onPick } = props;

  return (
    <li
      className={cn(
        'flex items-start gap-x-2 border-l-2 py-1 pr-1.5 @max-md:flex-col-reverse @max-md:items-stretch',
        EDGES[tags[0]?.tone ?? 'neutral'],
        tags.some(({ waits }) => waits) && 'bg-warning-soft',
        picked && 'bg-accent-soft',
      )}
    >
      <div className="min-w-0 flex-1 py-0.5 font-mono text-xs/5">
        {passage.rows.map(({ line, text }) => (
          <div key={line} className="flex gap-3">
            <span className="text-faint min-w-8 shrink-0 pl-1.5 text-right select-none">
              {line}
            </span>
            <span data-line={line} className="min-w-0 flex-1 wrap-anywhere whitespace-pre-wrap">
              {line === markedLine ? (
                <mark ref={markRef} className="text-fg bg-accent-line rounded-xs">
                  {text}
                </mark>
              ) : (
                text
              )}
            </span>
          </div>
        ))}
      </div>
      <button
        type="button"
        disabled={!onPick}
        aria-pressed={onPick && picked}
        onClick={onPick}
        className="enabled:hover:bg-selected flex min-h-6 shrink-0 flex-col justify-center rounded-md px-1.5 py-0.5 text-left text-xs/5 -outline-offset-2 select-none @max-md:ml-9.5 @max-md:self-start @md:w-34"
      >
        <span className="sr-only">Line {passage.line}: </span>
        {tags.map(({ label, tone, notes }) => (
          <span key={label} className="max-w-full">
            <span className={tone === 'neutral' ? 'text-faint' : cn('font-medium', toneText[tone])}>
              {label}
            </span>{' '}
            {notes.length > 0 && (
              <span className="text-faint text-xs @max-md:ml-1 @md:block">{notes.join(', ')} </span>
            )}
          </span>
        ))}
        {tags.length === 0 && (
          <span className={cn('text-faint flex items-center gap-1', !onPick && 'invisible')}>
            <Plus aria-hidden className="size-3" /> Place
          </span>
        )}
      </button>
    </li>
  );
}
