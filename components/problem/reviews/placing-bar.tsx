import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { SEVERITY_LABELS } from '@/components/problem/labels';
import type { Point } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import { toastSuccess } from '@/components/ui/toast';
import { SEVERITIES } from '@/machines/stance';
import { PlaceButtons } from './place-buttons';

/** Words of a reply that the person has picked out: a whole passage, or whatever they selected. */
export interface Picked {
  /** `line` is the first of the passage in which they start. With no `words`, all of that. */
  selection: { line: number; words?: string };
  words: string;
  /** The point that this passage is about, if it is about just one. */
  key: string | undefined;
}

/** More than the two lines that show. */
const QUOTED_CHARACTERS = 400;

interface PlacingBarProps {
  replyId: number;
  board: Point[];
  picked: Picked;
  onDone: () => void;
}

export function PlacingBar({ replyId, board, picked, onDone }: PlacingBarProps): ReactNode {
  const { selection, words } = picked;
  const bar = useRef<HTMLDivElement>(null);
  const [key, setKey] = useState(picked.key ?? '');
  const [rated, setRated] = useState('');
  const severity = SEVERITIES.find((each) => each === rated);

  // Taking the focus would end a selection that is still being made.
  useEffect(() => {
    if (selection.words === undefined) bar.current?.focus();
  }, [selection]);

  return (
    <div
      ref={bar}
      role="group"
      aria-label="Place these words"
      tabIndex={-1}
      className="bg-subtle sticky -bottom-5 space-y-2 rounded-b-[7px] border-t p-3 outline-none"
    >
      <div className="flex items-start gap-2">
        <blockquote className="border-accent line-clamp-2 min-w-0 flex-1 border-l-2 pl-3 text-sm wrap-anywhere">
          {words.slice(0, QUOTED_CHARACTERS)}
        </blockquote>
        <Button
          size="sm"
          variant="ghost"
          icon={X}
          aria-label="Cancel placing"
          className="-my-1 -mr-1 w-7 px-0"
          onClick={onDone}
        />
      </div>
      <div className="grid grid-cols-[minmax(0,1fr)_8.5rem] gap-1.5">
        <Select aria-label="Point" value={key} onChange={({ target }) => setKey(target.value)}>
          <option value="">No point</option>
          {board.map(({ key, topic }) => (
            <option key={key} value={key}>
              {key} · {topic}
            </option>
          ))}
        </Select>
        <Select
          aria-label="Severity"
          value={rated}
          onChange={({ target }) => setRated(target.value)}
        >
          <option value="">No severity</option>
          {SEVERITIES.map((each) => (
            <option key={each} value={each}>
              {SEVERITY_LABELS[each].label}
            </option>
          ))}
        </Select>
      </div>
      <PlaceButtons
        placing={{ replyId, selection, key: key || undefined, severity }}
        board={board}
        onSettled={({ message }) => {
          toastSuccess(message);
          // Other words may have been picked while these were saved.
          if (bar.current) onDone();
        }}
      />
    </div>
  );
}
