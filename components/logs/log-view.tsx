import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { nextPageOf } from '@/components/api/next-page';
import { QueryView } from '@/components/api/query-view';
import { useTRPCClient } from '@/components/api/trpc';
import Conflicts from '@/components/conflicts/conflicts';
import { problemHref } from '@/components/shell/navigation';
import { PageHeader } from '@/components/shell/page';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Checkbox } from '@/components/ui/checkbox';
import { downloadText } from '@/components/ui/download-text';
import { Section } from '@/components/ui/section';
import { logHref } from './address';
import { CloseLogDialog } from './close-log-dialog';
import { EntryList } from './entry-list';
import { KeyList } from './key-list';
import { EndingBadge } from './marks';
import type { LogState } from './types';

export function LogView({ slug }: { slug: string }): ReactNode {
  const client = useTRPCClient();
  const state = useInfiniteQuery({
    queryKey: ['log-state', slug],
    queryFn: ({ pageParam: before }) => client.logs.show.query({ log: slug, before, limit: 12 }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ moreItems }) => moreItems,
  });
  const log = state.data?.pages[0];

  return (
    <>
      <PageHeader
        title={slug}
        breadcrumbs={
          <Link href="/logs" className="hover:text-fg">
            Logs
          </Link>
        }
        meta={log && <Facts log={log} />}
        actions={log && log.entries > 0 && <Actions log={log} />}
      />
      <QueryView query={state}>
        {({ pages }) => (
          <>
            {log?.contested && (
              <Conflicts about={(subjects) => subjects.some((each) => each.log === slug)} />
            )}
            {log && log.keys > 0 && (
              <Section title="State" meta={log.keys} description={describeVocabulary(log)}>
                <Card flush footer={nextPageOf(state, 'Show more keys')}>
                  <KeyList label="Keys" items={pages.flatMap(({ items }) => items)} />
                </Card>
              </Section>
            )}
            <Entries slug={slug} count={log?.entries ?? 0} />
          </>
        )}
      </QueryView>
    </>
  );
}

function Facts({ log: { ending, scope, problem, successor } }: { log: LogState }): ReactNode {
  return (
    <>
      <EndingBadge ending={ending} />
      <bdi className="min-w-0 wrap-anywhere">{scope}</bdi>
      {problem && (
        <Link href={problemHref(problem.id)} className="link">
          Problem #{problem.id}
        </Link>
      )}
      {successor && (
        <Link href={logHref(successor)} className="link">
          Goes on in {successor}
        </Link>
      )}
    </>
  );
}

function Actions({ log: { slug, ending } }: { log: LogState }): ReactNode {
  const client = useTRPCClient();
  const [isClosing, setClosing] = useState(false);
  const download = useMutation({
    mutationFn: () => client.logs.export.query({ log: slug }),
    onSuccess: (text) => downloadText(`${slug}.jsonl`, text),
  });

  return (
    <>
      <Button
        size="sm"
        icon={Download}
        pending={download.isPending}
        onClick={() => download.mutate()}
      >
        Export
      </Button>
      {!ending && (
        <Button size="sm" onClick={() => setClosing(true)}>
          Close log
        </Button>
      )}
      {isClosing && <CloseLogDialog slug={slug} onClose={() => setClosing(false)} />}
    </>
  );
}

function Entries({ slug, count }: { slug: string; count: number }): ReactNode {
  const [raw, setRaw] = useState(false);
  if (count === 0) return <p className="text-muted text-sm">Nothing has been written here yet.</p>;

  return (
    <Section
      title="Entries"
      meta={count}
      description="Newest first. An entry is its writer’s word, and decides nothing."
      actions={<Checkbox label="Unfold roll-ups" checked={raw} onChange={setRaw} />}
    >
      <EntryList log={slug} label="Entries" raw={raw} />
    </Section>
  );
}

function describeVocabulary({ vocabulary }: LogState): string {
  const required = vocabulary.flatMap(({ name, needEvidence }) =>
    needEvidence.map((value) => `${name}=${value}`),
  );
  const rule = required.length > 0 ? ` Evidence is required for ${required.join(', ')}.` : '';
  return `The latest change comes first.${rule}`;
}
