import { useMutation } from '@tanstack/react-query';
import { Copy, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Sender, Way } from '@/components/problem/sending/use-sender';
import type { ProblemDialogProps } from '@/components/problem/types';
import { saveDrafts } from '@/components/shell/drafts/use-draft';
import { Button, type ButtonProps } from '@/components/ui/button';
import type { MenuItem } from '@/components/ui/menu';
import { SplitButton } from '@/components/ui/split-button';
import type { Approval } from './use-approval';

interface ApprovalButtonsProps extends ProblemDialogProps {
  approval: Approval;
  /** Null when approving is the end of it. */
  sender: Sender | null;
}

export function ApprovalButtons({
  problem,
  approval,
  sender,
  onClose,
}: ApprovalButtonsProps): ReactNode {
  const { state, send, choice, rationale, note, nothingToBuild } = approval;
  const { supersede } = approval.supersession;
  const seen = problem.decision;
  const choose = useMutation(useTRPC().decisions.choose.mutationOptions());

  const isHeld = state.matches('changed') || state.matches('failed') || note.savedSince !== null;
  const maySend = !isHeld && Boolean(sender?.mayStart);

  function approve(way?: Way): void {
    if (!state.matches('ready')) return;
    const sending = way && sender ? { way, dispatch: sender.prepare(way) } : undefined;
    send({ type: 'approve', nothingToBuild, supersede, seen, sending });
  }

  async function selectOnly(): Promise<void> {
    if (!choice) return;
    const saving = choose.mutateAsync({ problemId: problem.id, choice: { ...choice, seen } });
    if (await saveDrafts([rationale], saving)) onClose();
  }

  const pending = state.hasTag('busy') || choose.isPending;
  const approveOnly = { disabled: isHeld, pending, onClick: () => approve() };
  const selecting: MenuItem[] = choice
    ? [{ label: 'Select without approving', onSelect: () => void selectOnly() }]
    : [];

  if (!sender) {
    return (
      <WithOtherWays variant="primary" items={selecting} {...approveOnly}>
        Approve
      </WithOtherWays>
    );
  }

  const isByHand = sender.isLoaded && !sender.agent;
  const byHand = {
    label: 'Approve and copy, to send by hand',
    disabled: !maySend || pending,
    onSelect: () => approve('copy'),
  };

  return (
    <>
      <WithOtherWays
        items={[...(isByHand ? [] : [byHand]), ...selecting]}
        {...approveOnly}
        pending={false}
        aria-disabled={pending || undefined}
      >
        Approve only
      </WithOtherWays>
      <Button
        variant="primary"
        icon={isByHand ? Copy : Send}
        disabled={!maySend}
        pending={pending}
        onClick={() => approve(isByHand ? 'copy' : 'send')}
      >
        {isByHand ? 'Approve and copy' : 'Approve and send'}
      </Button>
    </>
  );
}

function WithOtherWays({ items, ...button }: ButtonProps & { items: MenuItem[] }): ReactNode {
  if (items.length === 0) return <Button {...button} />;
  return <SplitButton menuLabel="Other ways to end" items={items} {...button} />;
}
