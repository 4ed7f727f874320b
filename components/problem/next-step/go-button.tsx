import { ClipboardPaste, Columns3, SlidersHorizontal, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { canRunRounds } from '@/components/problem/offers';
import { Button } from '@/components/ui/button';
import type { MenuItem } from '@/components/ui/menu';
import { SplitButton } from '@/components/ui/split-button';
import { useOpenDialog } from '../open-dialog';
import type { Problem } from '../types';
import { useStartRun } from '../use-start-run';

type Due = NonNullable<Problem['due']>;

/** Runs all that needs no person, from the step that is due. */
export function GoButton({ problem, due }: { problem: Problem; due: Due }): ReactNode {
  const open = useOpenDialog();
  const start = useStartRun(problem.id);
  const stage = due === 'finalise' ? 'finalise' : 'analyse';
  const button = {
    'data-go': true,
    variant: 'primary',
    pending: start.isPending,
    onClick: () => start.mutate({ propose: false }),
    children: due === 'finalise' ? 'Generate final proposal' : 'Go',
  } as const;
  if (due === 'review') return <Button {...button} />;

  const items: (MenuItem | false)[] = [
    due === 'analyse' &&
      canRunRounds(problem) && {
        label: 'Begin with a proposal from everyone',
        icon: Columns3,
        onSelect: () => start.mutate({ propose: true }),
      },
    due !== 'finalise' && {
      label: due === 'process' ? 'Only process the replies' : 'Only analyse',
      icon: StepForward,
      onSelect: () => start.mutate({ stage }),
    },
    {
      label: 'Choose a model for this run',
      icon: SlidersHorizontal,
      onSelect: () => open({ kind: 'model', run: { propose: false } }),
    },
    {
      label: 'Copy and paste instead',
      icon: ClipboardPaste,
      onSelect: () => open({ kind: 'chat', stage }),
    },
  ];
  return (
    <SplitButton
      {...button}
      menuLabel="Other ways to go on"
      items={items.filter((item) => item !== false)}
    />
  );
}
