import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { ModelPicker } from '@/components/shell/setup/model-picker';
import { useSetup } from '@/components/shell/setup/preferences';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { listed, plural } from '@/components/ui/format';
import { RadioCards } from '@/components/ui/radio-cards';

const CHOICES = [1, 2, 3].map((value) => ({ value, label: plural(value, 'round') }));

interface RoundsDialogProps {
  problem: Problem;
  onClose: () => void;
}

export function RoundsDialog({ problem, onClose }: RoundsDialogProps): ReactNode {
  const start = useMutation(
    useTRPC().rounds.start.mutationOptions({ meta: { inlineError: true } }),
  );
  const saved = useSetup().data?.preferences.effective.cycleRounds;
  const [rounds, setRounds] = useState<number>();
  const [model, setModel] = useState<string>();

  const panel = problem.reviewers.filter(({ onPanel }) => onPanel);
  const runners = panel.filter(({ runner }) => runner === 'approved').map(({ name }) => name);
  const byHand = panel.map(({ name }) => name).filter((name) => !runners.includes(name));

  return (
    <ConfirmDialog
      size="md"
      title="Automatic rounds"
      description={`Each round runs ${listed(runners)}, and then the primary answers. Rounds end early when the primary has questions, everything is settled, or nothing moves.`}
      confirmLabel="Start rounds"
      onConfirm={() => start.mutateAsync({ problemId: problem.id, rounds, model })}
      onClose={onClose}
    >
      <RadioCards
        label="At most"
        options={CHOICES}
        value={rounds ?? (saved || 1)}
        onChange={setRounds}
        className="sm:grid-cols-3"
      />
      <div className="flex items-center justify-between text-sm font-medium">
        The primary’s model <ModelPicker value={model} onChange={setModel} />
      </div>
      {byHand.length > 0 && (
        <p className="text-muted text-sm">
          Each round waits for you to paste the reply from {listed(byHand)}, or to go on without.
        </p>
      )}
    </ConfirmDialog>
  );
}
