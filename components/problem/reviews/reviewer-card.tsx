import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ChatReview } from './chat-review';
import { LatestReplyNotices } from './latest-reply-notices';
import { ReviewerBadge, type ReviewerProps } from './reviewer-badge';
import { RunnerReview } from './runner-review';
import { SavedReplies } from './saved-replies';

export function ReviewerCard(parties: ReviewerProps): ReactNode {
  const { problem, reviewer } = parties;
  const { name, label, alias, runner, onPanel, owesReply, state } = reviewer;
  const draft = useDraft(problem.id, `reply:${name}`, `Reply from ${name}`);
  const [byHand, setByHand] = useState(draft.unsaved);

  const canBeAsked = problem.analysis !== null && (onPanel || owesReply || byHand);
  const hasRunner = runner === 'approved';
  const showsChat = !hasRunner || byHand || state === 'sent';

  return (
    <Card
      flush
      role="group"
      aria-label={name}
      title={name}
      meta={
        <>
          <ReviewerBadge {...parties} />
          {label !== name && <span>{label}</span>}
          {alias && <span>Models know it as {alias}</span>}
        </>
      }
      actions={owesReply && <SkipButton {...parties} />}
    >
      <Caveats {...parties} />
      <LatestReplyNotices {...parties} />
      {canBeAsked && hasRunner && <RunnerReview {...parties} onByHand={() => setByHand(true)} />}
      {canBeAsked && showsChat && <ChatReview {...parties} draft={draft} />}
      <SavedReplies {...parties} />
    </Card>
  );
}

function SkipButton({ problem, reviewer }: ReviewerProps): ReactNode {
  const skip = useMutation(useTRPC().reviews.skip.mutationOptions());

  return (
    <Button
      size="sm"
      variant="ghost"
      title="Its silence does not count as agreement."
      pending={skip.isPending}
      onClick={() => skip.mutate({ problemId: problem.id, reviewer: reviewer.name })}
    >
      Skip this round
    </Button>
  );
}

function Caveats({ problem, reviewer }: ReviewerProps): ReactNode {
  const caveats = [
    !problem.analysis && 'It can be asked once the problem has been analysed.',
    reviewer.sameAsPrimary &&
      'It is the same tool and model as the primary, so its agreement is no second opinion.',
    reviewer.runner === 'unapproved' &&
      'Its command is not approved for this project. Agents shows how; copy and paste works now.',
  ].filter(Boolean);
  if (caveats.length === 0) return null;

  return <p className="text-muted px-4 py-2 text-sm">{caveats.join(' ')}</p>;
}
