import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { fieldsOf } from './round-fields';

/** What the primary proposed in one round. */
export function RoundProposal({
  problemId,
  round,
}: {
  problemId: number;
  round: number;
}): ReactNode {
  const query = useQuery(useTRPC().primary.analysis.queryOptions({ problemId, round }));

  return (
    <QueryView query={query}>
      {(analysis) => (
        <dl className="grid grid-cols-1 gap-x-6 text-sm sm:grid-cols-[7rem_1fr] sm:gap-y-3">
          {analysis.changes.length > 0 && (
            <Entry name="What changed" text={analysis.changes.join('\n')} />
          )}
          {fieldsOf(analysis).map(({ key, name, text }) => (
            <Entry key={key} name={name} text={text} />
          ))}
        </dl>
      )}
    </QueryView>
  );
}

function Entry({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <>
      <dt className="text-faint text-xs/5 font-medium max-sm:not-first:mt-3">{name}</dt>
      <dd className="min-w-0 whitespace-pre-wrap">{text}</dd>
    </>
  );
}
