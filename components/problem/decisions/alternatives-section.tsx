import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Section } from '@/components/ui/section';
import { ChoiceRow } from './choice-row';
import { choicesOf } from './choices';

export function AlternativesSection({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();
  const choices = choicesOf(problem);

  const actions = (
    <>
      {problem.state === 'open' && (
        <Button size="sm" variant="ghost" onClick={() => open({ kind: 'defer' })}>
          Defer this problem
        </Button>
      )}
      <Button size="sm" icon={Plus} onClick={() => open({ kind: 'alternative' })}>
        Add alternative
      </Button>
    </>
  );

  return (
    <Section
      title="Alternatives"
      meta={choices.length || null}
      description={choices.length === 0 && 'None yet. Add your own, or have the problem analysed.'}
      actions={actions}
    >
      {choices.length > 0 && (
        <Card flush>
          {choices.map((choice) => (
            <ChoiceRow key={choice.key} problem={problem} choice={choice} />
          ))}
        </Card>
      )}
    </Section>
  );
}
