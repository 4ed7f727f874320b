import type { ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { OwnWords } from '@/components/problem/board/own-words';
import { OUTCOMES } from '@/components/problem/board/wording';
import { alternativeById } from '@/components/problem/decisions/choices';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Advice, CardBody, type CardProps } from './card-parts';
import { ChoicesWithOwnCall } from './own-call';
import type { Settled } from './settled';

/** The Go program's disagreements concern no point, so they are closed and not ruled on. */
export function ImportedCard({ problem, card, onSettled }: CardProps<'imported'>): ReactNode {
  const { board } = useTRPCClient();
  const { disagreementId } = card;
  const draft = useDraft(
    problem.id,
    `resolution:${disagreementId}`,
    'Reply to an imported objection',
  );
  const found = problem.importedDisagreements.find(({ id }) => id === disagreementId);
  if (!found) return null;

  const { reviewer, quote, recommendation, reason, alternativeId } = found;
  const subject = alternativeById(problem, alternativeId)?.title;

  async function close(
    resolution: 'accept' | 'reject' | 'own' | 'defer',
    note: string,
  ): Promise<Settled> {
    await board.resolve.mutate({ disagreementId, resolution, note });
    const undo = { problemId: problem.id, rulings: [], closed: [{ disagreementId, resolution }] };
    return {
      message: `${reviewer}’s objection: ${OUTCOMES[resolution].toLowerCase()}`,
      undo: () => board.undo.mutate(undo),
    };
  }

  const choices = problem.takes.includes('disagreement.resolved') && (
    <ChoicesWithOwnCall
      label="Settle it"
      draft={draft}
      sides={(['accept', 'reject'] as const).map((verdict) => ({
        label: verdict === 'accept' ? 'Accept' : 'Reject',
        isAdvised: recommendation === verdict,
        act: (note) => close(verdict, note),
      }))}
      own={(words) => close('own', words)}
      more={[{ label: 'Defer it', act: () => close('defer', '') }]}
      onSettled={onSettled}
    />
  );

  return (
    <CardBody choices={choices}>
      <p className="text-muted">
        {reviewer} on {subject ?? 'this problem'}
      </p>
      {quote && <OwnWords text={quote} />}
      {recommendation && (
        <Advice from="the primary" advice={`${recommendation} it`} reason={reason} />
      )}
    </CardBody>
  );
}
