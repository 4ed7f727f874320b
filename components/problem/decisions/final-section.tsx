import { BookOpen } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { PrimaryAction } from '@/components/problem/primary/primary-action';
import { useRequestedAction } from '@/components/problem/actions';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Markdown } from '@/components/ui/markdown';
import { reveal } from '@/components/ui/reveal';
import { Section } from '@/components/ui/section';
import { alternativeById, choiceKey } from './choices';
import { SettledBadge } from './proposal-dialog';

export function FinalSection({ problem }: { problem: Problem }): ReactNode {
  const { analysis, final, takes } = problem;
  const open = useOpenDialog();
  const section = useRef<HTMLElement>(null);
  const proposal = alternativeById(problem, final?.alternativeId);
  const maySelect = takes.includes('problem.selected');

  useRequestedAction('finalise', () => reveal(section.current, 'button'));

  if (!analysis && !proposal) return null;

  const generate = maySelect && (
    <PrimaryAction
      problem={problem}
      stage="finalise"
      label={proposal ? 'Regenerate' : 'Generate final proposal'}
      size="sm"
    />
  );

  return (
    <Section
      ref={section}
      title="Final proposal"
      description={maySelect && describe(problem)}
      actions={generate}
    >
      {proposal && (
        <Card
          title={proposal.title}
          meta={
            <>
              <SettledBadge problem={problem} />
              {!final?.current && <Badge tone="warning">The debate has moved on</Badge>}
            </>
          }
          footer={
            <>
              <Button
                icon={BookOpen}
                onClick={() => open({ kind: 'proposal', alternative: proposal })}
              >
                Read full proposal
              </Button>
              {maySelect && !proposal.selected && (
                <Button onClick={() => open({ kind: 'ending', choice: choiceKey(proposal.id) })}>
                  Select this proposal
                </Button>
              )}
            </>
          }
        >
          {/* Inert, so that the keyboard does not stop at links in the part that is cut off. */}
          <div inert className="max-h-40 overflow-hidden mask-b-from-28 mask-b-to-40">
            <Markdown text={proposal.description} className="text-sm" />
          </div>
        </Card>
      )}
    </Section>
  );
}

function describe({ final, tags }: Problem): string {
  const written = final
    ? 'A new one'
    : 'The primary writes it from the agreed points and your rulings. It';

  return tags.includes('choosing')
    ? `${written} will be selected, ready for you to approve.`
    : `${written} will be added as an alternative, and leave your decision as it is.`;
}
