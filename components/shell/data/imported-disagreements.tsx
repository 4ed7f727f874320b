import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { OwnWords } from '@/components/problem/board/own-words';
import { OUTCOMES } from '@/components/problem/board/wording';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Section } from '@/components/ui/section';

/** The Go program's disagreements concern no point, so the board has no place for the closed ones. */
export function ImportedDisagreements({ problem }: { problem: Problem }): ReactNode {
  const reopen = useMutation(useTRPC().board.undo.mutationOptions());
  const closed = problem.importedDisagreements.flatMap(({ resolution, ...rest }) =>
    resolution ? { ...rest, resolution } : [],
  );
  if (closed.length === 0) return null;

  return (
    <Section title="Imported disagreements" meta={`${closed.length} closed`}>
      <Card flush>
        {closed.map(({ id, reviewer, summary, quote, resolution, note, alternativeId }) => (
          <article key={id} aria-label={summary} className="space-y-2.5 px-4 py-3 text-sm">
            <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <h3 className="min-w-0 font-medium">
                {summary}{' '}
                <span className="text-muted font-normal">
                  · {reviewer} on{' '}
                  {problem.alternatives.find((each) => each.id === alternativeId)?.title ??
                    'this problem'}
                </span>
              </h3>
              <Badge>{OUTCOMES[resolution]}</Badge>
              {problem.takes.includes('disagreement.reopened') && (
                <Button
                  size="sm"
                  variant="ghost"
                  className="ml-auto"
                  pending={reopen.isPending}
                  onClick={() =>
                    reopen.mutate({
                      problemId: problem.id,
                      rulings: [],
                      closed: [{ disagreementId: id, resolution }],
                    })
                  }
                >
                  Reopen
                </Button>
              )}
            </div>
            {quote && <OwnWords text={quote} />}
            {note && <p className="text-muted whitespace-pre-wrap">Closed with: {note}</p>}
          </article>
        ))}
      </Card>
    </Section>
  );
}
