import { useMutation, useQuery } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { useRequestedAction } from '@/components/problem/actions';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { SendingCard } from './sending-card';

export function ImplementationSection({ problem }: { problem: Problem }): ReactNode {
  const trpc = useTRPC();
  const problemId = problem.id;
  const sendings = useQuery(trpc.sending.list.queryOptions({ problemId }));
  const waive = useMutation(trpc.decisions.nothingToBuild.mutationOptions());

  const section = useRef<HTMLElement>(null);
  const open = useOpenDialog();
  const openSend = (): void => open({ kind: 'ending' });
  useRequestedAction('implementation', () => section.current?.focus());

  const canSend = problem.takes.includes('sending.started');
  const isDue = problem.takes.includes('building.waived') && !problem.approval?.nothingToBuild;
  const wasSent = sendings.data?.some(
    ({ approvalId, overtaken }) => !overtaken && approvalId === problem.approval?.id,
  );
  const isApproved = problem.approval !== null && problem.state !== 'superseded';
  const isRelevant = isApproved || Boolean(sendings.data?.length);

  const actions = canSend && (
    <>
      {isDue && (
        <Button
          size="sm"
          variant="ghost"
          pending={waive.isPending}
          onClick={() => waive.mutate({ problemId })}
        >
          Mark as nothing to build
        </Button>
      )}
      <Button size="sm" icon={Send} onClick={openSend}>
        {wasSent ? 'Send again' : 'Send'}
      </Button>
    </>
  );

  if (!isRelevant) return null;

  return (
    <Section
      ref={section}
      tabIndex={-1}
      title="Implementation"
      description={describe(problem, Boolean(wasSent))}
      actions={actions}
      className="outline-none"
    >
      <QueryView query={sendings}>
        {(all) => {
          const shown = Math.max(1, all.findIndex(({ isCurrent }) => isCurrent) + 1);
          const cards = all.map((sending) => (
            <SendingCard key={sending.id} problem={problem} sending={sending} onSend={openSend} />
          ));
          return (
            <>
              {cards.slice(0, shown)}
              {cards.length > shown && (
                <Disclosure title="Earlier attempts" meta={cards.length - shown}>
                  {cards.slice(shown)}
                </Disclosure>
              )}
            </>
          );
        }}
      </QueryView>
    </Section>
  );
}

function describe({ state, approval, contested }: Problem, wasSent: boolean): string | null {
  if (contested) return 'Nothing is sent until you settle the conflict.';
  if (state === 'staleApproval') return 'Approve the changed brief before you send it.';
  if (state !== 'approved') return null;
  if (approval?.nothingToBuild) return 'You marked this decision as having nothing to build.';
  return wasSent ? null : 'The brief is approved, and has not been sent.';
}
