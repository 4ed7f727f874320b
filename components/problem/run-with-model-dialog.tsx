import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/api/confirm-dialog';
import { ModelPicker } from '@/components/shell/setup/model-picker';
import type { ProblemDialogProps } from './types';
import { useStartRun, type Run } from './use-start-run';

interface RunWithModelDialogProps extends ProblemDialogProps {
  run: Run;
}

export function RunWithModelDialog({ problem, run, onClose }: RunWithModelDialogProps): ReactNode {
  const start = useStartRun(problem.id, { inlineError: true });
  const [model, setModel] = useState<string>();
  const reviewer = 'reviewer' in run ? run.reviewer : undefined;

  return (
    <ConfirmDialog
      title={`Run ${reviewer ?? problem.primary?.name} with another model`}
      description="For this run only. Its default stays as it is."
      submitLabel="Run"
      onSubmit={() => start.mutateAsync({ ...run, model })}
      onClose={onClose}
    >
      <div className="flex items-center justify-between text-sm font-medium">
        Model <ModelPicker reviewer={reviewer} value={model} onChange={setModel} />
      </div>
    </ConfirmDialog>
  );
}
