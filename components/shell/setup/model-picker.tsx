import { Cpu } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { describeFailure } from '@/components/ui/failure';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { modelLabel, TOOLS_OWN_MODEL, useModels, type ModelOwner } from './use-models';

interface ModelPickerProps extends Omit<ModelOwner, 'scope'> {
  /** A model's key, or undefined for the saved default. */
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Chooses the model for one run. It asks for the models only once it has been opened. */
export function ModelPicker({ value, onChange, ...owner }: ModelPickerProps): ReactNode {
  const [opened, setOpened] = useState(false);
  const { data: list, error, isPending } = useModels(owner, opened);

  const choices = [
    { key: undefined, label: 'Default model' },
    { key: TOOLS_OWN_MODEL, label: "The tool's own choice" },
    ...(list?.models ?? []).map((model) => ({ key: model.key, label: modelLabel(model) })),
  ];
  const chosen = choices.find(({ key }) => key === value)?.label ?? value;

  const items = choices.map(({ key, label }) => ({
    label,
    checked: key === value,
    onSelect: () => onChange(key),
  }));
  const failure = error ? describeFailure(error).message : list?.error;
  const status = isPending ? 'Loading models…' : failure;

  return (
    <Menu
      onOpen={() => setOpened(true)}
      items={
        list?.fixed
          ? [remark(`The command always uses ${list.fixed}`)]
          : [...items, ...(status ? [remark(status)] : [])]
      }
      trigger={
        <Button variant="ghost" size="sm" icon={Cpu} aria-label={`Model for this run: ${chosen}`}>
          <span className="max-w-40 truncate">{chosen}</span>
        </Button>
      }
    />
  );
}

function remark(label: string): MenuItem {
  return { label, disabled: true, onSelect: () => {} };
}
