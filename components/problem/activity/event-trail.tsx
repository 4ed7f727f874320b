import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { lazy, useState, type ReactNode } from 'react';
import { nextPageOf } from '@/components/api/next-page';
import { QueryError, QueryView } from '@/components/api/query-view';
import { useTRPC, useTRPCClient, type RouterOutputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Deferred } from '@/components/ui/deferred';
import { Skeleton } from '@/components/ui/skeleton';
import { asTitle, inWords } from '@/machines/inspect/wording';
import { ExpandableRow } from './expandable-row';
import { Origin } from './origin';

type LoggedEvent = RouterOutputs['problems']['activity'][number];

const RedactDialog = lazy(() => import('@/components/home/redact/redact-dialog'));

const PAGE_SIZE = 25;

export function EventTrail({ problemId }: { problemId: number }): ReactNode {
  const client = useTRPCClient();
  const trail = useInfiniteQuery({
    queryKey: ['event-trail', problemId],
    queryFn: ({ pageParam: before }) =>
      client.problems.activity.query({ problemId, before, limit: PAGE_SIZE }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[PAGE_SIZE - 1]?.seq,
  });

  if (trail.isPending) return <Skeleton />;
  if (!trail.data) return <QueryError query={trail} />;

  const older = nextPageOf(trail, 'Show older events');

  return (
    <Card flush title="Event trail" meta="Newest first" footer={older} className="overflow-hidden">
      <ol aria-label="Event trail" className="divide-y">
        {trail.data.pages.flat().map((event) => (
          <EventRow key={event.id} event={event} />
        ))}
      </ol>
    </Card>
  );
}

function EventRow({ event }: { event: LoggedEvent }): ReactNode {
  const { id, type, summary, failed, actor, authority, channel, at, key, jobId, texts } = event;
  const facts = Object.entries({ Type: type, Time: at, Key: key, Job: jobId, Id: id });

  return (
    <ExpandableRow
      title={failed ? <span className="text-danger">{summary}</span> : summary}
      aside={<Origin {...{ actor, authority, channel, at }} />}
    >
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 text-xs/5">
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name} className="contents">
                <dt className="text-faint">{name}</dt>
                <dd className="text-muted font-mono wrap-anywhere">{value}</dd>
              </div>
            ),
        )}
      </dl>
      {texts.length > 0 && <StoredTexts eventId={id} />}
      {texts.length > 0 && <RedactButton eventId={id} />}
    </ExpandableRow>
  );
}

function RedactButton({ eventId }: { eventId: string }): ReactNode {
  const [open, setOpen] = useState(false);

  return (
    <Deferred>
      <Button size="sm" onClick={() => setOpen(true)}>
        Redact these texts…
      </Button>
      {open && <RedactDialog eventId={eventId} onClose={() => setOpen(false)} />}
    </Deferred>
  );
}

function StoredTexts({ eventId }: { eventId: string }): ReactNode {
  const query = useQuery(useTRPC().problems.eventTexts.queryOptions({ eventId }));

  return (
    <QueryView query={query}>
      {(texts) =>
        texts
          .filter(({ body }) => body !== '')
          .map(({ name, body }) => (
            <div key={name} className="space-y-1">
              <p className="text-faint text-xs font-medium">{asTitle(name)}</p>
              <CodeBlock text={body} label={`stored ${inWords(name)}`} />
            </div>
          ))
      }
    </QueryView>
  );
}
