import type { ReactNode } from 'react';
import { QueryError } from '@/components/api/query-view';
import { DriftedDecisions } from '@/components/drift/drifted-decisions';
import { RunningJobs } from '@/components/shell/jobs/running-jobs';
import { useWaitingAgents } from '@/components/problem/plan/use-waiting-agents';
import type { ProblemSummary } from '@/components/problem/types';
import { useSetup } from '@/components/shell/setup/preferences';
import { latestFirst } from '@/components/shell/tree/search';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Scorecard } from '@/components/problem/usage/scorecard';
import { UsageSummary } from '@/components/problem/usage/usage-summary';
import { openDialog } from '@/components/shell/dialogs';
import { NeedsYou } from './needs-you';
import { ReadyToSend } from './ready-to-send';
import { RecentDecisions } from './recent-decisions';
import { SentElsewhere } from './sent-elsewhere';
import { useNeedingYou } from './use-needing-you';

export default function Inbox({ problems }: { problems: ProblemSummary[] }): ReactNode {
  const agents = useWaitingAgents();
  const needing = useNeedingYou().sort(
    (a, b) => Number(agents.has(b.id)) - Number(agents.has(a.id)) || dueFirst(a, b),
  );
  const ready = problems.filter(
    ({ needsYou, nextStep }) => needsYou && (nextStep === 'send' || nextStep === 'reviewChanges'),
  );

  return (
    <>
      <SetupReminder />
      <NeedsYou problems={needing} agents={agents} />
      <DriftedDecisions problems={problems} />
      <RunningJobs />
      <SentElsewhere problems={problems} />
      <ReadyToSend problems={ready.sort(dueFirst)} />
      <RecentDecisions />
      <UsageSummary />
      <Scorecard />
    </>
  );
}

/** A deferral that has come back was touched long ago, and would be last by that. */
function dueFirst(a: ProblemSummary, b: ProblemSummary): number {
  return Number(b.dueSince !== null) - Number(a.dueSince !== null) || latestFirst(a, b);
}

function SetupReminder(): ReactNode {
  const setup = useSetup();

  if (setup.isLoadingError) return <QueryError query={setup} />;
  if (!setup.data || setup.data.primary) return null;

  return (
    <Callout
      tone="neutral"
      title="No primary agent yet"
      actions={<Button onClick={() => openDialog('agents')}>Set up an agent</Button>}
    >
      <p>Until you choose one, everything works by copy and paste with a chat window.</p>
    </Callout>
  );
}
