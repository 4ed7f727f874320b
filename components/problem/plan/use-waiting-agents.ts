import { useQuery } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import { AGENT_NAMES } from '@/machines/agent-names';

/** An agent that stops waiting leaves no event. */
const ASK_EVERY_MS = 2000;

/** By problem, the name of the agent that waits for the person's answer to its plan. */
export function useWaitingAgents(): Map<number, string> {
  const { data = [] } = useQuery(
    useTRPC().challenges.waiting.queryOptions(undefined, {
      meta: { whileHidden: true },
      refetchIntervalInBackground: true,
      refetchInterval: ({ state }) => (state.data?.length ? ASK_EVERY_MS : false),
    }),
  );
  return new Map(data.map(({ problemId, agent }) => [problemId, AGENT_NAMES[agent]]));
}
