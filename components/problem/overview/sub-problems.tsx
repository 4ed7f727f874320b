import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { StateBadge } from '@/components/problem/badges';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { Problem } from '@/components/problem/types';
import { problemHref } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { InlineCode } from '@/components/ui/inline-code';
import { Section } from '@/components/ui/section';
import { shownState } from '@/machines/problem/shown-state';
import { SideRow } from './side-row';

export function SubProblems({ problem }: { problem: Problem }): ReactNode {
  const open = useOpenDialog();
  const { children, analysis } = problem;
  const suggested = analysis?.subproblems.filter(({ problemId }) => problemId === null) ?? [];

  const add = (
    <IconButton
      size="sm"
      icon={Plus}
      label="Add sub-problem"
      onClick={() => open({ kind: 'subProblem' })}
    />
  );

  return (
    <Section title="Sub-problems" actions={add} className="space-y-1">
      {children.length + suggested.length === 0 && <p className="text-muted">None.</p>}
      <ul className="empty:hidden">
        {children.map(({ id, title, ...child }) => (
          <SideRow key={id} href={problemHref(id)} badge={<StateBadge state={shownState(child)} />}>
            <InlineCode text={title} />
          </SideRow>
        ))}
      </ul>
      <ul aria-label="Suggested sub-problems" className="space-y-2 empty:hidden">
        {suggested.map(({ title, context }) => (
          <Suggestion key={title} parentId={problem.id} title={title} context={context} />
        ))}
      </ul>
    </Section>
  );
}

function Suggestion(suggestion: { parentId: number; title: string; context: string }): ReactNode {
  const { title, context } = suggestion;
  const create = useMutation(useTRPC().problems.create.mutationOptions());

  return (
    <li className="border-line-strong space-y-1 rounded-lg border border-dashed px-3 py-2">
      <p className="font-medium">
        <InlineCode text={title} />
      </p>
      <p className="text-muted text-xs">{context}</p>
      <div className="flex items-center justify-between">
        <span className="text-faint text-xs">Suggested by the primary</span>
        <Button
          size="sm"
          aria-label={`Add “${title}”`}
          pending={create.isPending}
          onClick={() => create.mutate(suggestion)}
        >
          Add
        </Button>
      </div>
    </li>
  );
}
