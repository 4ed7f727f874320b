import { useWaitingAgents } from '@/components/problem/plan/use-waiting-agents';
import type { ProblemSummary } from '@/components/problem/types';
import { useProblemList } from '@/components/shell/tree/problem-list';

/**
 * What Home lists under "Needs you", and the sidebar and the tab's title count. A decision that is
 * ready to send has a list of its own.
 */
export function useNeedingYou(): ProblemSummary[] {
  const problems = useProblemList().data ?? [];
  const agents = useWaitingAgents();

  return problems.filter(
    ({ id, needsYou, nextStep }) => agents.has(id) || (needsYou && nextStep !== 'send'),
  );
}
