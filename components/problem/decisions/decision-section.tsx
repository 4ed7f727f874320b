import { Ellipsis, FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { AdrExportButton } from '@/components/memory/adr/export-button';
import { StateBadge } from '@/components/problem/badges';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { IconButton } from '@/components/ui/icon-button';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { shownState } from '@/machines/problem/shown-state';
import { alternativeById } from './choices';

/** The present selection or deferral, and its approval. */
export function DecisionSection({ problem }: { problem: Problem }): ReactNode {
  const { selection, approval, state, tags, takes } = problem;
  const open = useOpenDialog();
  // Of two rival decisions the fold holds one, which says nothing of the person's wish.
  if (!selection || state === 'conflicted') return null;
  if (problem.contested && tags.includes('decided')) return null;

  const selected = alternativeById(problem, selection.alternativeId);
  const mayApprove = takes.includes('problem.approved');

  const changes: MenuItem[] = [
    {
      label: 'Select another',
      disabled: !takes.includes('problem.selected'),
      onSelect: () => open({ kind: 'ending', choice: 'any' }),
    },
    {
      label: state === 'deferred' ? 'Defer again' : 'Defer',
      disabled: !takes.includes('problem.deferred'),
      onSelect: () => open({ kind: 'defer' }),
    },
    {
      label: 'Reopen',
      disabled: !takes.includes('problem.reopened'),
      onSelect: () => open({ kind: 'reopen' }),
    },
  ];

  const footer = selected && (
    <>
      <p className="text-muted mr-auto text-sm">
        <Standing problem={problem} />
      </p>
      {approval && (
        <Button icon={FileText} onClick={() => open({ kind: 'brief', approvalId: approval.id })}>
          Read approved brief
        </Button>
      )}
      {tags.includes('decided') && <AdrExportButton problemId={problem.id} />}
      {mayApprove && <Button onClick={() => open({ kind: 'ending' })}>Review and approve</Button>}
    </>
  );

  return (
    <Section title="Decision">
      <Card
        title={selected?.title ?? 'Left for later'}
        meta={<StateBadge state={shownState(problem)} />}
        actions={
          <Menu
            trigger={<IconButton size="sm" icon={Ellipsis} label="Change the decision" />}
            items={changes}
          />
        }
        footer={footer}
      >
        <Reason label={selection.fromFinal ? 'Why, in the proposal’s words' : 'Why'}>
          {selection.rationale}
        </Reason>
        {approval?.note && selected && !mayApprove && (
          <Reason label="Your note on approving">{approval.note}</Reason>
        )}
      </Card>
    </Section>
  );
}

function Reason({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <div className="text-sm">
      <p className="text-faint text-xs font-medium">{label}</p>
      <p className="whitespace-pre-wrap">{children}</p>
    </div>
  );
}

function Standing({ problem }: { problem: Problem }): ReactNode {
  const { state, approval, approvedElsewhere } = problem;
  if (state === 'staleApproval') return 'Your approval no longer covers this.';
  if (!approval || state === 'selected') {
    return 'Nothing is sent until you approve the brief.';
  }

  return (
    <>
      {approvedElsewhere ? 'Approved in another ledger' : 'You approved this'}{' '}
      <RelativeTime at={approval.createdAt} />
      {approval.nothingToBuild ? ', with nothing to build.' : '.'}
      {approvedElsewhere &&
        !approval.nothingToBuild &&
        ' It is sent only after you confirm its brief here.'}
    </>
  );
}
