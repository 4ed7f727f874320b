import type { ReactNode } from 'react';
import { describeFailure } from '@/components/ui/failure';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { labelOfKey, modelLabel, TOOLS_OWN_MODEL, useModels, type ModelOwner } from './use-models';

interface ModelSelectProps extends ModelOwner {
  label: string;
  /** A model's key, or empty to set none. */
  value: string;
  onChange: (value: string) => void;
  /** The model that applies when none is set here. */
  inherited?: string | null;
}

/** Chooses a default model. */
export function ModelSelect({
  label,
  value,
  onChange,
  inherited,
  ...owner
}: ModelSelectProps): ReactNode {
  const { data: list, error, isPending } = useModels(owner);

  const labels = new Map([
    ['', inherited ? `Global default (${labelOfKey(list, inherited)})` : "The tool's own choice"],
    ...(list?.models ?? []).map((model) => [model.key, modelLabel(model)] as const),
  ]);
  if (inherited || value === TOOLS_OWN_MODEL)
    labels.set(TOOLS_OWN_MODEL, "Always the tool's own choice");
  if (!labels.has(value)) labels.set(value, value);

  const hint =
    (isPending && 'Loading models…') ||
    (list?.fixed && `The command always uses ${list.fixed}.`) ||
    (list?.error && `Only presets are listed. ${list.error}`);

  return (
    <Field label={label} hint={hint} error={error ? describeFailure(error).message : undefined}>
      <Select
        value={value}
        disabled={Boolean(list?.fixed)}
        onChange={(event) => onChange(event.target.value)}
      >
        {[...labels].map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </Select>
    </Field>
  );
}
