import { Send } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import type { ProblemSummary } from '@/components/problem/types';
import { problemHref } from '@/components/shell/navigation';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Deferred } from '@/components/ui/deferred';
import { Section } from '@/components/ui/section';
import { BoundedList, useBounded } from './bounded-list';
import { ProblemRow } from './problem-row';

const SendDialog = lazy(() => import('@/components/problem/sending/send-dialog'));

export function ReadyToSend({ problems }: { problems: ProblemSummary[] }): ReactNode {
  const list = useBounded(problems, 5);
  const [ticks, setTicks] = useState<number[]>([]);
  // Held apart from the ticks, because sending takes its problems off this list.
  const [sending, setSending] = useState<number[] | null>(null);

  const ticked = ticks.filter((id) => problems.some((problem) => problem.id === id));
  const allTicked = list.shown.every(({ id }) => ticked.includes(id));

  function tick(id: number, on: boolean): void {
    setTicks(on ? [...ticked, id] : ticked.filter((other) => other !== id));
  }

  const actions = (
    <>
      {problems.length > 1 && (
        <Button
          size="sm"
          variant="ghost"
          onClick={() => setTicks(allTicked ? [] : list.shown.map(({ id }) => id))}
        >
          {allTicked ? 'Untick all' : 'Tick all'}
        </Button>
      )}
      <Button
        size="sm"
        icon={Send}
        disabled={ticked.length === 0}
        onClick={() => setSending(ticked.toSorted((a, b) => a - b))}
      >
        {ticked.length > 0 ? `Send ${ticked.length}…` : 'Send…'}
      </Button>
    </>
  );

  return (
    <>
      {problems.length > 0 && (
        <Section
          title="Ready to send"
          meta={problems.length.toLocaleString('en')}
          actions={actions}
        >
          <BoundedList list={list}>
            {({ id, title, nextStep, updatedAt }) => (
              <ProblemRow
                key={id}
                problemId={id}
                title={title}
                href={problemHref(id, 'decisions')}
                at={updatedAt}
                leading={
                  <label className="-m-2 flex p-2">
                    <input
                      type="checkbox"
                      aria-label={`Send #${id} ${title}`}
                      checked={ticked.includes(id)}
                      onChange={(event) => tick(id, event.target.checked)}
                      className="accent-accent-solid size-4"
                    />
                  </label>
                }
              >
                {nextStep === 'reviewChanges' && <Badge tone="warning">Newer proposal</Badge>}
              </ProblemRow>
            )}
          </BoundedList>
        </Section>
      )}
      {sending && (
        <Deferred>
          <SendDialog problemIds={sending} onClose={() => setSending(null)} />
        </Deferred>
      )}
    </>
  );
}
