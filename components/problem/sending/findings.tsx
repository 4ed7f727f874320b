import type { ReactNode } from 'react';
import { OwnWords } from '@/components/problem/board/own-words';
import { SEVERITY_LABELS } from '@/components/problem/labels';
import { Quotes } from '@/components/problem/quotes';
import { Badge } from '@/components/ui/badge';
import type { Label } from '@/components/ui/tone';
import type { Finding } from './types';

const STATUSES: Record<Finding['status'], Label> = {
  open: { label: 'Open', tone: 'neutral' },
  notFixed: { label: 'Not fixed', tone: 'danger' },
  fixed: { label: 'Fixed', tone: 'success' },
  closed: { label: 'Closed by you', tone: 'info' },
};

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <ul aria-label="Findings" className="divide-y rounded-lg border text-sm">
      {findings.map((finding) => (
        <li key={finding.key} className="space-y-2 p-3">
          <FindingHeading finding={finding} />
          <OwnWords verbatim text={finding.text} />
          <Quotes quotes={finding.quotes} />
          {finding.verdicts
            .filter(({ reason }) => reason && reason !== finding.text)
            .map(({ reviewer, reason }) => (
              <p key={reviewer} className="text-muted whitespace-pre-wrap">
                {reviewer}: {reason}
              </p>
            ))}
        </li>
      ))}
    </ul>
  );
}

export function FindingHeading({
  finding: { key, reviewer, severity, status, isEarlier },
}: {
  finding: Finding;
}): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-2">
      <span className="font-medium">
        {key}, from {reviewer}
      </span>
      {severity && (
        <Badge tone={SEVERITY_LABELS[severity].tone}>{SEVERITY_LABELS[severity].label}</Badge>
      )}
      <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
      {isEarlier && <span className="text-faint text-xs">about an earlier run</span>}
    </p>
  );
}
