import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ViewType } from 'react-diff-view';
import { FileDiff, type LinePlace } from '@/components/ui/patch/file-diff';
import type { PatchFile } from '@/components/ui/patch/files';
import { FindingHeading } from './findings';
import { CommentForm, SavedComment } from './line-comments';
import type { Finding, SendingProps } from './types';

interface DiffFileProps extends SendingProps {
  file: PatchFile;
  view: ViewType;
  startsOpen: boolean;
  isSought: boolean;
}

export function idOfFile(path: string): string {
  return `file-${encodeURIComponent(path)}`;
}

/** One file's changes, with the comments and findings at their lines. */
export function DiffFile({
  problem,
  sending,
  file,
  view,
  startsOpen,
  isSought,
}: DiffFileProps): ReactNode {
  const { path } = file;
  const box = useRef<HTMLDivElement>(null);
  const [toggled, setToggled] = useState<boolean | null>(null);
  const [writingAt, setWritingAt] = useState<LinePlace | null>(null);

  useEffect(() => {
    if (isSought) box.current?.scrollIntoView();
  }, [isSought]);

  function notesAt(place: LinePlace): ReactNode {
    const isHere = ({ line, removed }: LinePlace): boolean =>
      line === place.line && removed === place.removed;
    const comments = sending.comments.filter((comment) => comment.path === path && isHere(comment));
    const findings = place.removed
      ? []
      : sending.findings.filter((finding) => pointsAt(finding, path, place.line));
    const isWriting = writingAt !== null && isHere(writingAt);
    if (comments.length + findings.length === 0 && !isWriting) return null;

    return (
      <div className="bg-subtle sticky left-0 max-w-[100cqw] space-y-3 border-y p-3 text-sm">
        {findings.map((finding) => (
          <div key={finding.key} className="space-y-1">
            <FindingHeading finding={finding} />
            <p className="whitespace-pre-wrap">{finding.text}</p>
          </div>
        ))}
        {comments.map((comment) => (
          <SavedComment key={comment.id} sendingId={sending.id} comment={comment} />
        ))}
        {isWriting && (
          <CommentForm
            problemId={problem.id}
            place={{ sendingId: sending.id, path, ...place }}
            onDone={() => setWritingAt(null)}
          />
        )}
      </div>
    );
  }

  return (
    <Collapsible.Root
      ref={box}
      id={idOfFile(path)}
      role="group"
      aria-label={path}
      open={toggled ?? (startsOpen || isSought)}
      onOpenChange={setToggled}
      className="overflow-hidden rounded-lg border"
    >
      <Collapsible.Trigger className="group bg-subtle flex w-full items-center gap-2 px-3 py-2 text-left font-mono text-xs/5 -outline-offset-2">
        <ChevronRight
          aria-hidden
          className="text-faint size-3.5 group-data-[state=open]:rotate-90"
        />
        <span className="min-w-0 flex-1 wrap-anywhere">{path}</span>
      </Collapsible.Trigger>
      <Collapsible.Content className="border-t">
        <FileDiff file={file} view={view} notesAt={notesAt} onComment={setWritingAt} />
      </Collapsible.Content>
    </Collapsible.Root>
  );
}

/** An earlier finding's lines are those of an earlier diff. */
function pointsAt({ quotes, isEarlier }: Finding, path: string, line: number): boolean {
  return !isEarlier && quotes.some(({ check }) => check.path === path && check.line === line);
}
