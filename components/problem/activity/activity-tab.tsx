import type { ReactNode } from 'react';
import { AuditList } from '@/components/audit/audit-list';
import { ChartSection } from '@/components/problem/chart/chart-section';
import type { Problem } from '@/components/problem/types';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { UsageSummary } from '@/components/problem/usage/usage-summary';
import { EventTrail } from './event-trail';
import { PastJobs } from './past-jobs';
import { RoundsSection } from './rounds-section';

export default function ActivityTab({ problem }: { problem: Problem }): ReactNode {
  return (
    <div className="space-y-7">
      <RoundsSection problem={problem} />
      <UsageSummary problemId={problem.id} />
      <ChartSection problem={problem} />
      <Section title="Audit trail" meta="Newest first">
        <AuditList problemId={problem.id} pageSize={10} />
      </Section>
      <Disclosure title="Diagnostics" meta="Jobs, events, prompts and raw output">
        <PastJobs problemId={problem.id} />
        <EventTrail problemId={problem.id} />
      </Disclosure>
    </div>
  );
}
