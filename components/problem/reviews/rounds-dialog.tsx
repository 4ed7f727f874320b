import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { hasRunner, panelOf } from '@/components/problem/reviewers';
import type { ProblemDialogProps } from '@/components/problem/types';
import { ModelPicker } from '@/components/shell/setup/model-picker';
import { useSetup } from '@/components/shell/setup/preferences';
import { listed, plural } from '@/components/ui/format';
import { RadioCards } from '@/components/ui/radio-cards';

const CHOICES = [1, 2, 3].map((value) => ({ value, label: plural(value, 'round') }));

export function RoundsDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const saved = useSetup().data?.preferences.effective.cycleRounds;
  const [rounds, setRounds] = useState<number>();
  const [model, setModel] = useState<string>();

  const panel = panelOf(problem);
  const runners = panel.filter(hasRunner).map(({ name }) => name);
  const byHand = panel.map(({ name }) => name).filter((name) => !runners.includes(name));

  return (
    <ConfirmDialog
      size="md"
      title="Automatic rounds"
      description={`Each round runs ${listed(runners)}, and then the primary answers. Rounds end early when the primary has questions, everything is settled, or nothing moves.`}
      submitLabel="Start rounds"
      onSubmit={(api) => api.rounds.start.mutate({ problemId: problem.id, rounds, model })}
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
