import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FileQuestionMark, SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { plural } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { recordHref } from './address';
import { QueryInput } from './filters';
import { RecordFacts, Row, Rows } from './record-row';
import { Standing } from './standing';

type Reason = RouterOutputs['code']['why']['decisions'][number];

const FIRST_DECISIONS = 10;
const MOST_DECISIONS = 100;

/** Why a file, a folder or a line is as it is. */
export function Why(): ReactNode {
  const place = useSearchParams().get('path')?.trim();

  return (
    <div className="space-y-3">
      <div role="search" className="flex">
        <QueryInput
          parameter="path"
          label="A file, a folder or a line"
          placeholder="src/cart.ts:42"
        />
      </div>
      {place ? (
        <Reasons place={place} />
      ) : (
        <EmptyState
          icon={FileQuestionMark}
          title="Why is this code as it is?"
          className="rounded-lg border"
        >
          Name a file, a folder or a line to see the decisions that govern it.
        </EmptyState>
      )}
    </div>
  );
}

function Reasons({ place }: { place: string }): ReactNode {
  const [widenedFor, setWidenedFor] = useState<string>();
  const limit = widenedFor === place ? MOST_DECISIONS : FIRST_DECISIONS;
  const query = useQuery(
    useTRPC().code.why.queryOptions({ place, limit }, { placeholderData: keepPreviousData }),
  );

  return (
    <QueryView query={query}>
      {({ decisions, total }) =>
        total === 0 ? (
          <EmptyState
            icon={SearchX}
            title="No standing decision governs it"
            className="rounded-lg border"
          >
            Paths start at the working directory. Add one to a decision on its record’s page.
          </EmptyState>
        ) : (
          <div className="space-y-3">
            <p role="status" className="text-faint text-sm">
              {plural(total, 'standing decision')}
              {total > 1 && ', nearest first'}
            </p>
            <Rows label="Decisions">
              {decisions.map((reason) => (
                <ReasonRow key={reason.id} reason={reason} />
              ))}
            </Rows>
            {total > decisions.length && limit < MOST_DECISIONS && (
              <Button onClick={() => setWidenedFor(place)}>Show more</Button>
            )}
          </div>
        )
      }
    </QueryView>
  );
}

function ReasonRow({ reason }: { reason: Reason }): ReactNode {
  const facts = (
    <>
      <RecordFacts record={reason} /> · <bdi className="wrap-anywhere">{reason.how}</bdi>
    </>
  );

  return (
    <Row
      href={recordHref(reason.id)}
      title={reason.title}
      badges={<Standing record={reason} />}
      facts={facts}
    >
      {reason.gist.map(({ name, text }, index) => (
        <p key={index} className="text-muted line-clamp-3">
          <span className="text-faint inline-block first-letter:uppercase">{name}:</span>{' '}
          <InlineCode text={text} />
        </p>
      ))}
    </Row>
  );
}
