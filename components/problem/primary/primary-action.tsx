import { ClipboardPaste, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import type { PrimaryStage, Problem } from '@/components/problem/types';
import { useStartRun } from '@/components/problem/use-start-run';
import { Button, type ButtonProps } from '@/components/ui/button';
import { SplitButton } from '@/components/ui/split-button';

interface PrimaryActionProps {
  problem: Problem;
  stage: PrimaryStage;
  label: string;
  variant?: ButtonProps['variant'];
  size?: ButtonProps['size'];
}

/** Gives the primary its turn: as a job when it is a command, and otherwise by copy and paste. */
export function PrimaryAction({ problem, stage, label, ...look }: PrimaryActionProps): ReactNode {
  const open = useOpenDialog();
  const start = useStartRun(problem.id);
  const disabled = problem.activeJobs.length > 0;
  const openChat = (): void => open({ kind: 'chat', stage });

  if (problem.primary?.kind !== 'command') {
    return (
      <Button {...look} disabled={disabled} onClick={openChat}>
        {label}
      </Button>
    );
  }

  return (
    <SplitButton
      {...look}
      pending={start.isPending}
      disabled={disabled}
      onClick={() => start.mutate({ stage })}
      menuLabel="Other ways to ask the primary"
      items={[
        {
          label: 'Choose a model for this run',
          icon: SlidersHorizontal,
          onSelect: () => open({ kind: 'model', run: { stage } }),
        },
        { label: 'Copy and paste instead', icon: ClipboardPaste, onSelect: openChat },
      ]}
    >
      {label}
    </SplitButton>
  );
}
