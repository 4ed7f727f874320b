import { useMutation, useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { QueryError } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { InlineCode } from '@/components/ui/inline-code';
import { RelativeTime } from '@/components/ui/relative-time';

type Conflict = RouterOutputs['conflicts']['list'][number];
type Subject = Conflict['subjects'][number];

interface ConflictsProps {
  problemId?: number;
  /** Of all conflicts, those whose subjects pass. */
  about?: (subjects: Subject[]) => boolean;
  /** For a page that is about none of them. */
  hrefOf?: (subject: Subject) => string;
}

/** What copies of the ledger did differently, side by side, each with the button that keeps it. */
export default function Conflicts({ problemId, about, hrefOf }: ConflictsProps): ReactNode {
  const query = useQuery(useTRPC().conflicts.list.queryOptions({ problemId }));
  if (query.isLoadingError) return <QueryError query={query} />;

  return query.data
    ?.filter(({ subjects }) => about?.(subjects) ?? true)
    .map((conflict) => (
      <section key={conflict.id} aria-label="Conflict" className="space-y-2">
        <Callout tone="danger" title={<h2>{conflict.about}</h2>}>
          {conflict.subjects.map(
            (subject) =>
              hrefOf && (
                <Link key={subject.label} href={hrefOf(subject)} className="link block">
                  {subject.label}: <InlineCode text={subject.title} />
                </Link>
              ),
          )}
          Keep one. The other stays in the history.
        </Callout>
        <ul className="grid gap-3 md:grid-cols-2">
          {conflict.sides.map((side, index) => (
            <li key={index} className="grid min-w-0">
              <SideCard id={conflict.id} number={index + 1} side={side} />
            </li>
          ))}
        </ul>
      </section>
    ));
}

interface SideCardProps {
  id: string;
  number: number;
  side: Conflict['sides'][number];
}

function SideCard({ id, number, side }: SideCardProps): ReactNode {
  const { did, words, made, givesUp, canKeep } = side;
  const settle = useMutation(useTRPC().conflicts.settle.mutationOptions());
  const parts = [
    ...words,
    ...(givesUp.length > 0
      ? [{ label: 'Keeping it also sets aside, from the other side', text: givesUp.join('\n') }]
      : []),
  ];

  const footer = (
    <>
      <p className="text-muted mr-auto text-sm">
        {made && (
          <>
            {made.arrived ? 'In another copy' : 'Here'}, <RelativeTime at={made.at} />
          </>
        )}
      </p>
      {canKeep ? (
        <Button pending={settle.isPending} onClick={() => settle.mutate({ id, side: number })}>
          Keep this
        </Button>
      ) : (
        <p className="text-muted text-sm">To have it, approve the brief as it is now.</p>
      )}
    </>
  );

  return (
    <Card className="flex flex-col *:nth-last-2:grow" title={did} footer={footer}>
      {parts.length > 0 &&
        parts.map(({ label, text }) => (
          <div key={label} className="text-sm">
            <p className="text-faint text-xs font-medium">{label}</p>
            <p tabIndex={0} className="max-h-64 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
              {text}
            </p>
          </div>
        ))}
    </Card>
  );
}
