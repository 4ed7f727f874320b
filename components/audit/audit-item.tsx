import Link from 'next/link';
import type { ReactNode } from 'react';
import { AUTHORITY_LABELS, CHANNEL_LABELS } from '@/components/problem/activity/origin';
import type { RouterOutputs } from '@/components/api/trpc';
import { problemHref } from '@/components/shell/navigation';
import { Badge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import type { Label } from '@/components/ui/tone';

export type AuditRow = RouterOutputs['audit']['list']['rows'][number];

/** The outcomes that deserve a second look. The rest are in the line below. */
const STRIKING: Partial<Record<string, Label>> = {
  deny: { label: 'Refused', tone: 'danger' },
  fail: { label: 'Failed', tone: 'danger' },
  stopped: { label: 'Stopped', tone: 'warning' },
  not_applied: { label: 'Not applied', tone: 'warning' },
};

const NOT_ATTRIBUTED = { label: 'Not attributed', tone: 'warning' } as const;

/** `named`: the list is of several problems, so a row says which is its own. */
export function AuditItem({ row, named }: { row: AuditRow; named: boolean }): ReactNode {
  const { at, authority, notAttributed, action, outcome, reason, count } = row;
  const by = authority ? AUTHORITY_LABELS[authority] : NOT_ATTRIBUTED;
  const striking = STRIKING[outcome];

  return (
    <li className="flex flex-col gap-x-4 gap-y-1 px-4 py-2.5 text-sm sm:flex-row">
      <div className="flex shrink-0 items-center gap-2 sm:w-32 sm:flex-col sm:items-start sm:gap-0.5">
        <Badge tone={by.tone}>{by.label}</Badge>
        <span className="text-faint text-xs sm:pl-0.5">
          <RelativeTime at={at} />
        </span>
      </div>
      <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
        <p>
          {striking && <Badge tone={striking.tone}>{striking.label}</Badge>} {reason}
          {count > 1 && <span className="text-muted"> ({count} times)</span>}
        </p>
        <Subject row={row} named={named} />
        {notAttributed && <p className="text-muted text-xs">Not attributed: {notAttributed}.</p>}
        <p className="text-faint text-xs">
          <span className="font-mono">{action}</span> ·{' '}
          {[outcome, ...circumstances(row)].join(' · ')}
        </p>
      </div>
    </li>
  );
}

function Subject({ row, named }: { row: AuditRow; named: boolean }): ReactNode {
  const { subject, problemId } = row;
  if (problemId === null || !subject.startsWith(`#${problemId} `)) {
    return <p className="text-muted">{subject}</p>;
  }

  return (
    named && (
      <Link href={problemHref(problemId)} className="text-muted block w-fit hover:underline">
        {subject}
      </Link>
    )
  );
}

function circumstances({ actor, channel, key, reportedBy, arrived }: AuditRow): string[] {
  const who = reportedBy ? `reported by ${reportedBy}` : actor;

  return [
    [who, channel && CHANNEL_LABELS[channel]].filter(Boolean).join(' '),
    key ? `key ${key}` : '',
    arrived && channel !== 'import' ? 'from another copy of the ledger' : '',
  ].filter(Boolean);
}
