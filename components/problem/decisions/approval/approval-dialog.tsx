import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { QueryError } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { alternativeById, type Choice } from '@/components/problem/decisions/choices';
import { UnsavedComments } from '@/components/problem/plan/unsaved-comments';
import { useWaitingAgents } from '@/components/problem/plan/use-waiting-agents';
import { AgentGoesOn } from '@/components/problem/plan/waiting-agent-notice';
import { SendButtons } from '@/components/problem/sending/send-buttons';
import { useSender } from '@/components/problem/sending/use-sender';
import type { Problem, ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { Skeleton } from '@/components/ui/skeleton';
import { Alerts } from './approval-alerts';
import { ApprovalButtons } from './approval-buttons';
import { ApprovalFields } from './approval-fields';
import { BriefChanges } from './brief-changes';
import { EndingLayout } from './ending-layout';
import { DissentCount, LooseEnds } from './loose-ends';
import { OlderText } from './older-text';
import { RenderedBrief } from './rendered-brief';
import { SupersedeOffer } from './supersede-offer';
import { useApproval } from './use-approval';
import { WaysToRewrite } from './ways-to-rewrite';

interface ApprovalDialogProps extends ProblemDialogProps {
  /** What it shows unless `initialChoice` names something else. */
  due: Choice;
  initialChoice?: string;
}

/** Selects, approves and sends, as three acts. Until a button is pressed it records nothing. */
export function ApprovalDialog({
  problem,
  due,
  initialChoice,
  onClose,
}: ApprovalDialogProps): ReactNode {
  const approval = useApproval(problem, due, initialChoice);
  const { state, send, chosen } = approval;
  const { shown, read, error } = state.context;

  const builtElsewhere = shown?.preview.builtElsewhere;
  const isToBeSent = !approval.nothingToBuild && !builtElsewhere;
  // An agent that stops waiting leaves no event.
  const waiting = useWaitingAgents().get(problem.id);
  useEffect(() => send({ type: 'ledgerChanged' }), [send, waiting]);

  // Not live, because it surveys the files.
  const arrangements = useQuery(
    useTRPC().sending.arrangements.queryOptions(
      { problemId: problem.id },
      { enabled: isToBeSent, gcTime: 0, meta: { live: false } },
    ),
  );
  const sender = useSender([problem.id], arrangements.data);

  const outcome = state.matches('done') || state.matches('notSent') ? state.value : null;
  const follow = useEffectEvent(() =>
    outcome === 'done' ? onClose() : void arrangements.refetch(),
  );
  useEffect(() => {
    if (outcome) follow();
  }, [outcome]);

  // To close it now would drop the sending that was asked for.
  const close = state.matches('approving') ? () => {} : onClose;
  const wasRefused = state.hasTag('approved') && error !== null;

  const footer = (
    <>
      <Alerts approval={approval} />
      {shown && <DissentCount problem={problem} preview={shown.preview} />}
      <Button className="max-sm:hidden" onClick={close}>
        {wasRefused ? 'Close' : 'Cancel'}
      </Button>
      {wasRefused ? (
        <SendButtons
          sender={sender}
          underWay={state.matches('sending') ? (state.context.sending?.way ?? null) : null}
          onSend={(way) => send({ type: 'send', sending: { way, dispatch: sender.prepare(way) } })}
        />
      ) : (
        <ApprovalButtons
          problem={problem}
          approval={approval}
          sender={isToBeSent ? sender : null}
          onClose={onClose}
        />
      )}
    </>
  );

  const controls = (
    <>
      {!wasRefused && <ApprovalFields problem={problem} approval={approval} />}
      {isToBeSent && (
        <div className="not-first:border-t not-first:pt-3">
          <QueryError query={arrangements} />
          {arrangements.isPending ? <Skeleton lines={4} /> : sender.facts}
        </div>
      )}
    </>
  );

  return (
    <Dialog
      size="xl"
      title={wasRefused ? 'Send for implementation' : 'Approve the brief'}
      description={`#${problem.id} ${problem.title}`}
      footer={footer}
      onClose={close}
    >
      <EndingLayout controls={controls}>
        {isToBeSent && sender.consent}
        {builtElsewhere === 'waitingAgent' && waiting && <AgentGoesOn agent={waiting} />}
        <UnsavedComments problemId={problem.id} />
        {approval.choice && !state.hasTag('frozen') && <Replaces problem={problem} />}
        <SupersedeOffer {...approval.supersession} disabled={state.hasTag('frozen')} />
        {!shown && !error && <Skeleton lines={6} />}
        {shown && read && read.bare !== shown.bare && (
          <Disclosure title="What changed" defaultOpen>
            <BriefChanges before={read.bare} after={shown.bare} />
          </Disclosure>
        )}
        {shown && (
          <RenderedBrief brief={shown.preview.brief} digest={shown.preview.digest}>
            <OlderText namesOnly problem={problem} newer={shown.preview.newerThanText}>
              {!state.hasTag('approved') && (
                <WaysToRewrite
                  problem={problem}
                  chosen={chosen}
                  wasAskedAgain={shown.preview.newerThanText.every(({ askedAgain }) => askedAgain)}
                />
              )}
            </OlderText>
            <LooseEnds
              problem={problem}
              preview={shown.preview}
              heading={wasRefused ? 'Before you send' : undefined}
              confirmsNone
            />
          </RenderedBrief>
        )}
      </EndingLayout>
    </Dialog>
  );
}

function Replaces({ problem }: { problem: Problem }): ReactNode {
  const { tags, selection } = problem;
  const decided = tags.includes('decided') && alternativeById(problem, selection?.alternativeId);
  if (!decided) return null;

  return (
    <Callout
      role="status"
      tone="warning"
      title={`This replaces your approval of “${decided.title}”`}
    >
      {tags.includes('dispatched') && 'What was built for it is not reverted.'}
    </Callout>
  );
}
