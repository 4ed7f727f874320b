import { ArrowDown } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode, type UIEvent } from 'react';
import { Button } from '@/components/ui/button';

/** How near the end, in pixels, still counts as being at the end. */
const END_SLACK = 8;

/** Follows the end of the text until the reader scrolls up. */
export function LiveOutput({ text }: { text: string }): ReactNode {
  const log = useRef<HTMLPreElement>(null);
  const [following, setFollowing] = useState(true);

  useLayoutEffect(() => {
    if (following) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [following, text]);

  function noteScroll({ currentTarget: box }: UIEvent): void {
    setFollowing(box.scrollHeight - box.scrollTop - box.clientHeight <= END_SLACK);
  }

  function follow(): void {
    setFollowing(true);
    log.current?.focus();
  }

  return (
    <div className="relative">
      <pre
        ref={log}
        role="log"
        aria-label="Live output"
        // Announcing every line of an agent's work would drown out everything else.
        aria-live="off"
        tabIndex={0}
        onScroll={noteScroll}
        className="bg-subtle text-muted h-40 overflow-y-auto rounded-md border px-3 py-2 text-xs/5 wrap-anywhere whitespace-pre-wrap"
      >
        {text || <span className="text-faint font-sans">No output yet.</span>}
      </pre>
      {!following && (
        <Button size="sm" icon={ArrowDown} onClick={follow} className="absolute right-4 bottom-2">
          Follow output
        </Button>
      )}
    </div>
  );
}
