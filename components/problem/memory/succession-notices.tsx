import { GitCompareArrows, History } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { recordHref } from '@/components/memory/address';
import { problemHref } from '@/components/shell/navigation';
import { Callout } from '@/components/ui/callout';
import { InlineCode } from '@/components/ui/inline-code';
import type { Problem } from '../types';

type Memory = Problem['memory'];
type Linked = NonNullable<Memory['supersededBy']>;

const WHOSE: Record<Linked['voice'], string> = {
  person: 'your decision',
  agent: 'an agent’s record',
  imported: 'the imported record',
};

/** What this decision replaces and what replaces it, each with a link. */
export default function SuccessionNotices({ problem }: { problem: Problem }): ReactNode {
  const { revisits, revisitedIn, displaced } = problem.memory;

  return (
    <>
      {problem.state === 'superseded' && <Superseded {...problem.memory} />}
      {revisitedIn && (
        <Callout tone="info" icon={GitCompareArrows} title="This decision is being revisited">
          <p>
            It stands until you approve{' '}
            <TextLink href={problemHref(revisitedIn.problemId)}>#{revisitedIn.problemId}</TextLink>.
          </p>
        </Callout>
      )}
      {revisits && <Revisits record={revisits} isDecided={problem.approval !== null} />}
      {displaced.map((record) => (
        <Revisits key={record.id} record={{ ...record, supersededByThis: true }} isDecided />
      ))}
    </>
  );
}

function Superseded({ supersededBy, current }: Memory): ReactNode {
  return (
    <Callout tone="warning" icon={History} title="This decision has been superseded">
      {supersededBy && (
        <p>
          It was replaced by <RecordLink record={supersededBy} />
        </p>
      )}
      {current && current.id !== supersededBy?.id && (
        <p>
          The current decision is <RecordLink record={current} />
        </p>
      )}
    </Callout>
  );
}

interface RevisitsProps {
  record: NonNullable<Memory['revisits']>;
  isDecided: boolean;
}

function Revisits({ record, isDecided }: RevisitsProps): ReactNode {
  const { supersededByThis, status, voice } = record;
  const title = `${supersededByThis ? 'Supersedes' : 'Revisits'} ${WHOSE[voice]}`;

  return (
    <Callout tone="neutral" icon={GitCompareArrows} title={title}>
      <p>
        <RecordLink record={record} />
      </p>
      {!supersededByThis && status === 'superseded' && (
        <p>Another decision has superseded it since.</p>
      )}
      {status === 'active' && !isDecided && <p>It stands until you approve this one.</p>}
    </Callout>
  );
}

function RecordLink({ record }: { record: Linked }): ReactNode {
  const { id, label, problemId, title, text } = record;

  return (
    <TextLink href={problemId ? problemHref(problemId) : recordHref(id)}>
      {label}{' '}
      <bdi>
        <InlineCode text={problemId ? text : title} />
      </bdi>
    </TextLink>
  );
}

function TextLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className="text-fg rounded-sm underline underline-offset-3">
      {children}
    </Link>
  );
}
