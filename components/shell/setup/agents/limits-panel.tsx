import { useState, type FormEvent, type ReactNode } from 'react';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft, type Draft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { ErrorNotice } from '@/components/ui/error-notice';
import { toastSuccess } from '@/components/ui/toast';
import { useSavePreferences, type Preferences } from '../preferences';
import { LIMITS, readLimit, showLimit, type Limit } from './limits';
import type { PanelProps } from './panel';

interface LimitField {
  limit: Limit;
  draft: Draft;
  /** What applies when the field is blank. */
  inherited: string;
}

export function LimitsPanel(panel: PanelProps): ReactNode {
  const { save, pending, error } = useSavePreferences(panel.scope, { inlineError: true });
  const anonymous = useSwitch(panel, 'anonymousReviewers');
  const plansWait = useSwitch(panel, 'planHookWaits');

  const rounds = [
    useField(panel, LIMITS.rounds),
    useField(panel, LIMITS.cost),
    useField(panel, LIMITS.tokens),
  ];
  const runs = [
    useField(panel, LIMITS.primaryTime),
    useField(panel, LIMITS.reviewerTime),
    useField(panel, LIMITS.atOnce),
    useField(panel, LIMITS.keyless),
  ];
  const questions = [useField(panel, LIMITS.deadline)];
  const edited = [...rounds, ...runs, ...questions].filter(({ draft }) => draft.unsaved);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();

    const values: Preferences = { ...anonymous.change, ...plansWait.change };
    for (const { limit, draft } of edited) {
      const reading = readLimit(limit, draft.text);
      if ('error' in reading) return;
      values[limit.key] = reading.value;
    }
    if (!(await save(values))) return;

    for (const { draft } of edited) draft.markSaved();
    toastSuccess('Rounds and limits saved');
  }

  return (
    <form onSubmit={(event) => void submit(event)} className="space-y-4">
      <Checkbox
        label="Keep reviewers anonymous"
        hint="The agents know each other by aliases, and the first review is blind. You always see real names."
        {...anonymous.control}
      />
      <Checkbox
        label="Have an agent’s plan wait for me here"
        hint="While the workspace is running, a plan that leaves plan mode waits for your approval or feedback. Otherwise the objections go straight back to the agent."
        {...plansWait.control}
      />
      <Fields legend="Automatic rounds" fields={rounds} className="sm:grid-cols-3" />
      <Fields legend="Runs" fields={runs} className="sm:grid-cols-2" />
      <Fields legend="Questions" fields={questions} className="" />
      <ErrorNotice error={error} />
      <div className="flex items-center justify-between gap-3">
        <p className="text-faint text-xs">A blank field takes the default that it shows.</p>
        <Button type="submit" variant="primary" pending={pending}>
          Save limits
        </Button>
      </div>
    </form>
  );
}

interface Switch {
  control: { checked: boolean; onChange: (checked: boolean) => void };
  /** Empty unless it was changed, so that a project goes on inheriting it. */
  change: Preferences;
}

function useSwitch(
  { setup, scope }: PanelProps,
  key: 'anonymousReviewers' | 'planHookWaits',
): Switch {
  const { effective, global, builtIn } = setup.preferences;
  const saved = scope === 'project' ? effective[key] : (global[key] ?? builtIn[key]);
  // Only the person's own change is held, so that one made in a terminal shows and is not undone.
  const [chosen, onChange] = useState<boolean>();
  if (chosen === saved) onChange(undefined);
  const checked = chosen ?? saved;

  return { control: { checked, onChange }, change: checked === saved ? {} : { [key]: checked } };
}

function useField({ setup: { preferences }, scope }: PanelProps, limit: Limit): LimitField {
  const { key, label } = limit;
  const draft = useDraft(
    null,
    `limit:${scope}:${key}`,
    label,
    showLimit(limit, preferences[scope][key]),
  );
  const inherited =
    (scope === 'project' ? preferences.global[key] : null) ?? preferences.builtIn[key];

  return { limit, draft, inherited: showLimit(limit, inherited) || 'None' };
}

interface FieldsProps {
  legend: string;
  fields: LimitField[];
  className: string;
}

function Fields({ legend, fields, className }: FieldsProps): ReactNode {
  return (
    <fieldset className={`grid min-w-0 grid-cols-1 gap-3 ${className}`}>
      <legend className="text-faint mb-2 w-full border-b pb-1 text-xs font-medium">{legend}</legend>
      {fields.map(({ limit, draft, inherited }) => {
        const reading = readLimit(limit, draft.text);

        return (
          <DraftInput
            key={limit.key}
            draft={draft}
            inputMode="decimal"
            placeholder={inherited}
            hint={limit.hint}
            error={'error' in reading ? reading.error : undefined}
          />
        );
      })}
    </fieldset>
  );
}
