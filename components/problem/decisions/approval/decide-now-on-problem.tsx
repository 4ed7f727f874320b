import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import DecideNowDialog from '@/components/home/decide-now-dialog';
import type { ProblemDialogProps } from '@/components/problem/types';
import { Bullets } from '@/components/ui/bullets';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ErrorNotice } from '@/components/ui/error-notice';
import { InlineCode } from '@/components/ui/inline-code';
import { BriefChanges } from './brief-changes';
import { LooseEnds } from './loose-ends';
import { SupersedeOffer, useSupersession } from './supersede-offer';

type BeforeDeciding = RouterOutputs['decisions']['looseEnds'];

/** Deciding now, with the warnings of an approval and with what it takes the place of. */
export function DecideNowOnProblem({ problem, onClose }: ProblemDialogProps): ReactNode {
  const { id, analysis, selection } = problem;
  const { data, error } = useQuery(
    useTRPC().decisions.looseEnds.queryOptions({ problemId: id }, { gcTime: 0 }),
  );
  const change = useUnreadChange(id);
  const supersession = useSupersession(data?.opposed);
  const existing = {
    id,
    supersede: supersession.supersede,
    decision: problem.decision,
    isWarned: data !== undefined && !change,
    hasHistory: analysis !== null || selection !== null,
  };

  return (
    <DecideNowDialog existing={existing} onClose={onClose}>
      <ErrorNotice error={error} />
      {change && <ChangedMeanwhile {...change} />}
      {data && <Replaced {...data} />}
      <SupersedeOffer {...supersession} />
      {data && <LooseEnds problem={problem} preview={data} />}
    </DecideNowDialog>
  );
}

interface Change {
  before: string;
  after: string;
  onRead: () => void;
}

/** The brief for words that never change tells a change in the ledger from the person's typing. */
function useUnreadChange(problemId: number): Change | null {
  const unworded = { problem: { problemId }, decision: { title: '…' }, rationale: '…' };
  const after = useQuery(useTRPC().decisions.previewDecideNow.queryOptions(unworded, { gcTime: 0 }))
    .data?.brief;
  const [before, setBefore] = useState(after);
  if (!before && after) setBefore(after);

  return before && after && before !== after
    ? { before, after, onRead: () => setBefore(after) }
    : null;
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'start' });
}

function ChangedMeanwhile({ onRead, ...briefs }: Change): ReactNode {
  return (
    <div ref={scrollTo} className="space-y-2">
      <Callout
        role="alert"
        tone="warning"
        title="The brief changed while you were writing"
        actions={<Button onClick={onRead}>I have read it</Button>}
      />
      <BriefChanges {...briefs} />
    </div>
  );
}

function Replaced({ replaces, supersedes, earlierApproval: earlier }: BeforeDeciding): ReactNode {
  const lost = [
    earlier?.note && `Your note: ${earlier.note}`,
    earlier?.addenda && 'The addenda',
    earlier?.nothingToBuild && '“Nothing to build”, unless you tick it again below',
  ].flatMap((term) => term || []);

  return (
    <>
      {replaces && (
        <Callout
          role="status"
          tone="warning"
          title={
            replaces.title === null
              ? 'This ends the deferral'
              : `This replaces the ${replaces.standing} decision “${replaces.title}”`
          }
        >
          It stays in the problem’s activity.
          {replaces.standing === 'sent' && ' What was built for it is not reverted.'}
        </Callout>
      )}
      {earlier && lost.length > 0 && (
        <Callout role="status" tone="warning" title={`Not carried over from “${earlier.title}”`}>
          <Bullets items={lost} />
        </Callout>
      )}
      {supersedes && (
        <Callout role="status" tone="warning" title={`This supersedes ${supersedes.label}`}>
          <InlineCode text={supersedes.title} />
        </Callout>
      )}
    </>
  );
}
