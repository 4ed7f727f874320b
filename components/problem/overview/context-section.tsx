import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { Markdown } from '@/components/ui/markdown';
import { Section } from '@/components/ui/section';

export function ContextSection({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();

  const edit = problem.takes.includes('problem.edited') && (
    <Button size="sm" variant="ghost" icon={Pencil} onClick={() => open({ kind: 'edit' })}>
      Edit
    </Button>
  );

  return (
    <Section title="Context" actions={edit} className="space-y-1">
      {problem.context ? (
        <Markdown text={problem.context} />
      ) : (
        <p className="text-muted text-sm">
          None yet. Symptoms, constraints and what you have tried make for a better analysis.
        </p>
      )}
    </Section>
  );
}
