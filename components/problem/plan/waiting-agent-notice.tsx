import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '@/components/problem/types';
import { Callout } from '@/components/ui/callout';
import { useWaitingAgents } from './use-waiting-agents';

const LOOK = { role: 'status', tone: 'warning', icon: Hourglass } as const;

export default function WaitingAgentNotice({ problem }: { problem: Problem }): ReactNode {
  const agent = useWaitingAgents().get(problem.id);
  if (!agent) return null;

  return (
    <Callout {...LOOK} title={`${agent} is waiting for your answer to this plan`}>
      Approving the plan here lets it go on. Returning your feedback has it revise the plan.
    </Callout>
  );
}

/** For the approval, which then takes the place of a sending. */
export function AgentGoesOn({ agent }: { agent: string }): ReactNode {
  return (
    <Callout {...LOOK} title={`${agent} is waiting. Approving lets it go on with this plan.`} />
  );
}
