import { useState, type ReactNode } from 'react';
import { join } from 'shlex';
import { Checkbox } from '@/components/ui/checkbox';
import { CommandBlock } from '@/components/ui/command-block';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { RadioCards } from '@/components/ui/radio-cards';
import type { PanelProps } from './panel';

const ROLES = [
  { value: 'reviewer', label: 'Reviewer' },
  { value: 'primary', label: 'Primary' },
  { value: 'implementer', label: 'Implementer' },
] as const;

/** Writes the terminal command that gives a role to an agent that is not built in. */
export function AcpPanel({ setup, scope }: PanelProps): ReactNode {
  const [role, setRole] = useState<(typeof ROLES)[number]['value']>('reviewer');
  const [typedName, setName] = useState('');
  const [typedCommand, setCommand] = useState('');
  const [mayRunCommands, setMayRunCommands] = useState(false);

  const [name, command] = [typedName.trim(), typedCommand.trim()];
  const writes = role !== 'reviewer';
  const words = [role, name, command, ...(writes && mayRunCommands ? ['--allow-commands'] : [])];

  return (
    <>
      <p className="text-muted text-sm">
        Any agent that speaks the Agent Client Protocol can take a role, such as Copilot, Goose or
        Qwen Code. Nothing holds it read-only, so it analyses and reviews in a private copy.
      </p>
      <RadioCards
        label="Role"
        options={ROLES}
        value={role}
        onChange={setRole}
        className="sm:grid-cols-3"
      />
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Field label="Name">
          <Input
            value={typedName}
            placeholder="Goose"
            maxLength={60}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        <Field label="What starts it">
          <Input
            value={typedCommand}
            placeholder="goose acp"
            spellCheck={false}
            onChange={({ target }) => setCommand(target.value)}
          />
        </Field>
      </div>
      {writes && (
        <Checkbox
          label="Let it run commands, such as tests, while it implements"
          hint="This is the answer that it gets when it asks. Some agents do not ask."
          checked={mayRunCommands}
          onChange={setMayRunCommands}
        />
      )}
      {name && command && (
        <div className="space-y-1.5">
          <p className="text-sm">Run this in a terminal and approve what it prints.</p>
          <CommandBlock command={`${setup.acpCommands[scope]} ${join(words)}`} />
        </div>
      )}
    </>
  );
}
