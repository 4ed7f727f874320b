import { useMutation, useQuery } from '@tanstack/react-query';
import { AlarmClock, CirclePause } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { problemHref } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { listed } from '@/components/ui/format';
import { RelativeTime } from '@/components/ui/relative-time';

type Limit = RouterOutputs['limits']['list'][number];

const POLL_MS = 1000;

const localTime = new Intl.DateTimeFormat(undefined, {
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

/** A limit begins with an event, but neither its end nor a plan leaves one, so it is polled. */
function useAllLimits(): Limit[] {
  const query = useTRPC().limits.list.queryOptions(undefined, {
    refetchInterval: ({ state }) => (state.data?.some(isCurrent) ? POLL_MS : false),
  });
  return useQuery(query).data ?? [];
}

/** One that is over, and on which nothing was chosen, is a matter for its problem's page only. */
function isCurrent({ holds, isPlanned, refusal }: Limit): boolean {
  return holds.length > 0 || isPlanned || refusal !== null;
}

export function useLimits(): Limit[] {
  return useAllLimits().filter(isCurrent);
}

/** Every usage limit in force. Shows nothing when there is none. */
export function UsageLimits(): ReactNode {
  return useLimits().map((limit) => <UsageLimit key={limit.runId} limit={limit} />);
}

/** The ways on for one problem, whose page already says what the tool said. */
export function LimitsOnProblem({ problemId }: { problemId: number }): ReactNode {
  return useAllLimits()
    .filter(({ problem, canGoOn }) => canGoOn && problem.id === problemId)
    .map((limit) => <UsageLimit key={limit.runId} limit={limit} isBrief />);
}

function UsageLimit({ limit, isBrief = false }: { limit: Limit; isBrief?: boolean }): ReactNode {
  const { agent, problem, reason, since, endsAt, isPlanned, refusal } = limit;
  const held = [...new Set(limit.holds.map(({ name }) => name))];
  const end = endsAt && localTime.format(new Date(endsAt));

  return (
    <Callout
      role="group"
      aria-label={`Usage limit of ${agent}`}
      tone={isPlanned ? 'info' : 'warning'}
      icon={isPlanned ? AlarmClock : CirclePause}
      title={titleOf(limit, end)}
      fix={refusal ? `${refusal.cause} ${refusal.fix}` : isBrief ? null : reason}
    >
      <p>
        {!isBrief && (
          <>
            On{' '}
            <Link href={problemHref(problem.id)} className="underline">
              #{problem.id}
            </Link>
            , <RelativeTime at={since} />.{' '}
          </>
        )}
        {held.length > 0 &&
          `Runs of ${listed(held)} wait ${end ? 'until then' : 'until you resume'}, unless you start one yourself; other agents go on. `}
        {limit.canGoOn &&
          limit.stage === 'implement' &&
          'Going on builds it afresh, from the brief. '}
        {isPlanned && 'If the server is not running then, it goes on at its next start.'}
      </p>
      <Ways limit={limit} end={end} canResume={!isBrief && held.length > 0} />
    </Callout>
  );
}

function titleOf({ agent, holds, isPlanned, refusal }: Limit, end: string | null): string {
  if (refusal) return `${agent} does not go on by itself`;
  if (isPlanned) return `${agent} goes on at ${end}`;
  if (holds.length === 0) return `${agent} was stopped by a usage limit`;
  return `The queue is paused for ${agent}${end ? ` until ${end}` : ''}`;
}

function Ways({
  limit,
  end,
  canResume,
}: {
  limit: Limit;
  end: string | null;
  canResume: boolean;
}): ReactNode {
  const { runId, agent, canGoOn, standIns, isPlanned, refusal } = limit;
  const trpc = useTRPC();
  const now = useMutation(trpc.limits.goOnNow.mutationOptions());
  const later = useMutation(trpc.limits.goOnLater.mutationOptions());
  const resume = useMutation(trpc.jobs.resumeQueue.mutationOptions());
  const isDecided = isPlanned || refusal !== null;

  return (
    <div className="flex flex-wrap gap-2">
      {canGoOn && end && isCurrent(limit) && (
        <Button
          size="sm"
          pending={later.isPending}
          onClick={() => later.mutate({ runId, wanted: !isDecided })}
        >
          {isPlanned ? 'Call it off' : refusal ? 'Dismiss' : 'Go on then'}
        </Button>
      )}
      {(canGoOn ? [...standIns, agent] : []).map((name) => (
        <Button
          key={name}
          size="sm"
          pending={now.isPending && now.variables.agent === name}
          onClick={() => now.mutate({ runId, agent: name })}
        >
          {name === agent ? `Try ${name} now` : `Go on now with ${name}`}
        </Button>
      ))}
      {canResume && (
        <Button
          size="sm"
          variant="ghost"
          pending={resume.isPending}
          onClick={() => resume.mutate()}
        >
          Resume the queue
        </Button>
      )}
    </div>
  );
}
