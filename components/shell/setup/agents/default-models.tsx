import { useState, type FormEvent, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { toastSuccess } from '@/components/ui/toast';
import { ModelSelect } from '../model-select';
import { useSavePreferences, type Preferences } from '../preferences';
import type { PanelProps } from './panel';

const STAGES = [
  { stage: 'analyse', key: 'defaultAnalyseModel', label: 'Model for analysis' },
  { stage: 'implement', key: 'defaultImplementModel', label: 'Model for implementation' },
] as const;

export function DefaultModels({ setup, scope }: PanelProps): ReactNode {
  const { save, pending, error } = useSavePreferences(scope, { inlineError: true });
  const [changes, setChanges] = useState<Preferences>({});

  const values = { ...setup.preferences[scope], ...changes };
  const inherits = scope === 'project' && setup.primarySource === 'global';

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!(await save(changes))) return;

    setChanges({});
    toastSuccess('Default models saved');
  }

  return (
    <form onSubmit={(event) => void submit(event)} className="space-y-3">
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        {STAGES.map(({ stage, key, label }) => (
          <ModelSelect
            key={key}
            label={label}
            stage={stage}
            scope={scope}
            value={values[key] ?? ''}
            inherited={inherits ? setup.preferences.global[key] : null}
            onChange={(model) => setChanges({ ...changes, [key]: model || null })}
          />
        ))}
      </div>
      <ErrorNotice error={error} />
      <div className="flex justify-end">
        <Button
          type="submit"
          variant="primary"
          disabled={Object.keys(changes).length === 0}
          pending={pending}
        >
          Save models
        </Button>
      </div>
    </form>
  );
}
