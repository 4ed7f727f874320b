import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { CommandBlock } from '@/components/ui/command-block';
import { Disclosure } from '@/components/ui/disclosure';
import { IconButton } from '@/components/ui/icon-button';
import { toastUndo } from '@/components/ui/toast';
import { useSavePreferences } from '../preferences';
import { asReviewers, reviewersAt, type Reviewer } from '../reviewer-changes';
import { labelOfKey, useModels } from '../use-models';
import { Warnings } from '../warnings';
import { EditReviewerDialog } from './edit-reviewer-dialog';
import type { PanelProps } from './panel';

const RUNNERS = {
  none: { label: 'Copy and paste', tone: 'neutral' },
  unapproved: { label: 'Runner not approved', tone: 'warning' },
  approved: { label: 'Runs automatically', tone: 'success' },
} as const;

export function ReviewerRow({
  reviewer,
  ...panel
}: PanelProps & { reviewer: Reviewer }): ReactNode {
  const { setup, scope } = panel;
  const { name, label, runner, command, setupCommand, model, hasCode, sameAsPrimary } = reviewer;
  const [editing, setEditing] = useState(false);
  const { save, pending } = useSavePreferences(scope);
  const models = useModels({ reviewer: name, scope }, model !== null).data;

  async function remove(): Promise<void> {
    const { secondaryNames, secondaryWithCode } = setup.preferences[scope];
    const others = reviewersAt(setup, scope).filter((other) => other.name !== name);

    if (await save(asReviewers(others))) {
      toastUndo(`Removed ${label}`, () => void save({ secondaryNames, secondaryWithCode }));
    }
  }

  const facts = [
    label !== name && name,
    model && labelOfKey(models, model),
    hasCode && 'can open the code',
  ].filter(Boolean);
  // The row has its own words for a runner that awaits approval.
  const warnings = setup.warnings.filter(
    ({ subject, fix }) =>
      subject === `Reviewer ${name}` && !(setupCommand && fix?.includes(setupCommand)),
  );

  return (
    <li className="space-y-2 px-4 py-2.5 text-sm">
      <div className="flex items-center gap-1">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
          <h3 className="font-medium wrap-anywhere">{label}</h3>
          <Badge tone={RUNNERS[runner].tone}>{RUNNERS[runner].label}</Badge>
          <span className="text-faint text-xs">{facts.join(' · ')}</span>
        </div>
        <IconButton
          size="sm"
          icon={Pencil}
          label={`Edit ${label}`}
          onClick={() => setEditing(true)}
        />
        <IconButton
          size="sm"
          icon={Trash2}
          label={`Remove ${label}`}
          pending={pending}
          onClick={() => void remove()}
        />
      </div>

      {reviewer.focus && <p className="text-muted line-clamp-2 text-xs">Focus: {reviewer.focus}</p>}
      {command && <code className="text-muted block text-xs wrap-anywhere">{command}</code>}
      {sameAsPrimary && (
        <p className="text-warning text-xs">
          It is the same tool and model as the primary, so its agreement is no second opinion.
        </p>
      )}
      {runner === 'unapproved' && setupCommand && (
        <>
          <p className="text-muted">To let it read this project, run this in a terminal:</p>
          <CommandBlock command={setupCommand} />
        </>
      )}
      {runner === 'none' && setupCommand && (
        <Disclosure title="Run it automatically" className="-mt-2">
          <p className="text-muted">
            Run this in a terminal. The last word is the tool:{' '}
            {setup.tools.map(({ tool }) => tool).join(', ')}, or a quoted command that reads its
            prompt from standard input.
          </p>
          <CommandBlock command={setupCommand} />
        </Disclosure>
      )}
      {scope === 'project' && <Warnings warnings={warnings} />}

      {editing && (
        <EditReviewerDialog {...panel} reviewer={reviewer} onClose={() => setEditing(false)} />
      )}
    </li>
  );
}
