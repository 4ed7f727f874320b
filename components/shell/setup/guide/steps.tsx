import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { CommandBlock } from '@/components/ui/command-block';
import { RadioCards, type RadioCard } from '@/components/ui/radio-cards';
import { ModelSelect } from '../model-select';
import type { Setup } from '../preferences';
import { Warnings } from '../warnings';
import type { Choices } from './machine';

interface StepProps {
  setup: Setup;
  choices: Choices;
  choose: (choices: Partial<Choices>) => void;
}

export function ToolStep({ setup, choices, choose }: StepProps): ReactNode {
  const tools = setup.tools.map(({ tool, label, installed, path }): RadioCard<Choices['tool']> => ({
    value: tool,
    label,
    meta: installed && <Badge tone="success">Installed</Badge>,
    description: <span className="block truncate">{path ?? 'Not found on the PATH'}</span>,
  }));
  const chat: RadioCard<Choices['tool']> = {
    value: 'chat',
    label: 'Use a chat window',
    description: 'Copy each prompt and paste the answer back. There is nothing to install.',
  };

  return (
    <>
      <RadioCards
        hideLabel
        label="Tool"
        options={[...tools, chat]}
        value={choices.tool}
        onChange={(tool) => choose({ tool })}
        className="sm:grid-cols-2 sm:*:last:odd:col-span-2"
      />
      <p className="text-faint text-xs">
        Finding a tool does not show that it is logged in, or which models you may use.
      </p>
    </>
  );
}

export function CommandStep({ setup, choices, choose }: StepProps): ReactNode {
  const tool = setup.tools.find((each) => each.tool === choices.tool);
  if (!tool) return null;

  const { label, installed, canWithholdCommands, allowance, billing, commands } = tool;
  const mayRunCommands = choices.mayRunCommands || !canWithholdCommands;
  const allowsMore = allowance ? choices.mayRunCommands : mayRunCommands;

  return (
    <>
      <Checkbox
        label="Let it run commands, such as tests, while it implements"
        hint={
          canWithholdCommands
            ? 'Otherwise it only edits files. Analysis is read-only either way.'
            : `${label} has no way to implement without them. Analysis is read-only.`
        }
        checked={mayRunCommands}
        disabled={!canWithholdCommands}
        onChange={(checked) => choose({ mayRunCommands: checked })}
      />
      {allowance && (
        <Checkbox
          label={`Let them ${allowance}`}
          checked={allowsMore}
          onChange={(checked) => choose({ mayRunCommands: checked })}
        />
      )}
      {billing.status === 'ok' ? (
        <p className="text-muted text-sm">{billing.detail}</p>
      ) : (
        <Warnings warnings={[{ subject: label, ...billing }]} />
      )}
      {!installed && (
        <Callout tone="warning" title={`${label} was not found`}>
          <p>Install it and put it on the PATH before the first run.</p>
        </Callout>
      )}
      <div className="space-y-1.5">
        <p className="text-sm">
          Run this in another terminal and approve what it prints. A browser can never set a
          command.
        </p>
        <CommandBlock
          command={commands[choices.scope][allowsMore ? 'mayRunCommands' : 'editsOnly']}
        />
      </div>
    </>
  );
}

export function ModelStep({ setup, choices, choose }: StepProps): ReactNode {
  const label = setup.tools.find(({ tool }) => tool === choices.tool)?.label;

  return (
    <>
      <Callout tone="success" title={`${label} is set up`} />
      <Warnings warnings={setup.warnings.filter(({ subject }) => subject.startsWith('Primary'))} />
      <ModelSelect
        label="Model"
        scope={choices.scope}
        value={choices.model}
        onChange={(model) => choose({ model })}
      />
      <p className="text-faint text-xs">
        Under Agents you can choose a model for each stage, and add reviewers.
      </p>
    </>
  );
}
