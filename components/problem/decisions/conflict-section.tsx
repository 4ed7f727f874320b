import type { ReactNode } from 'react';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { choiceKey } from './choices';
import type { PartProps } from './parts';

type Rival = Problem['rivalDecisions'][number];

/** What each copy of the ledger decided, side by side. */
export function ConflictSection({ problem, open }: PartProps): ReactNode {
  return (
    <Section title="Decision">
      <Callout
        tone="danger"
        title="Two copies of the ledger decided this differently"
        actions={<Button onClick={() => open({ name: 'select' })}>Select again</Button>}
      >
        Both decisions stay on record. Nothing can be approved or sent until you choose again.
      </Callout>
      <ul aria-label="Conflicting decisions" className="grid gap-3 md:grid-cols-2">
        {problem.rivalDecisions.map((rival) => (
          <li key={rival.eventId} className="grid min-w-0">
            <RivalCard rival={rival} open={open} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function RivalCard({ rival, open }: { rival: Rival; open: PartProps['open'] }): ReactNode {
  const { alternative, rationale, createdAt, arrived, reached } = rival;

  function keep(): void {
    open(alternative ? { name: 'select', choice: choiceKey(alternative.id) } : { name: 'defer' });
  }

  return (
    <Card
      className="grid grid-rows-[auto_1fr_auto]"
      title={alternative?.title ?? 'Left for later'}
      meta={
        reached !== 'chosen' && (
          <Badge tone="warning">{reached === 'sent' ? 'Was sent' : 'Was approved'}</Badge>
        )
      }
      footer={
        <>
          <p className="text-muted mr-auto text-sm">
            {arrived ? 'In another copy' : 'Here'}, <RelativeTime at={createdAt} />
          </p>
          {alternative?.deleted ? (
            <Badge>Deleted</Badge>
          ) : (
            <Button onClick={keep}>Keep this</Button>
          )}
        </>
      }
    >
      {alternative?.description && <Markdown text={alternative.description} />}
      <div className="text-sm">
        <p className="text-faint text-xs font-medium">Why</p>
        <p className="whitespace-pre-wrap">{rationale}</p>
      </div>
    </Card>
  );
}
