import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';
import type { Label } from '@/components/ui/tone';
import type { RevertPreview } from './types';

type Action = RevertPreview['steps'][number]['action'];

const SHOWN_STEPS = 500;

/** In the order shown: what stays behind matters most. */
const ACTIONS: Record<Action, Label> = {
  conflict: { label: 'Conflict', tone: 'danger' },
  unprotected: { label: 'Stays', tone: 'warning' },
  remove: { label: 'Remove', tone: 'neutral' },
  restore: { label: 'Restore', tone: 'neutral' },
  alreadyAsBefore: { label: 'Already back', tone: 'neutral' },
};

export function RevertPlan({
  plan,
  sentWith,
}: {
  plan: RevertPreview;
  sentWith: number[];
}): ReactNode {
  const steps = Object.keys(ACTIONS).flatMap((action) =>
    plan.steps.filter((step) => step.action === action),
  );
  if (steps.length === 0)
    return <p className="text-sm">No file changed, so there is nothing to put back.</p>;

  const laterProblems = [...new Set(plan.revertFirst.map(({ problemId }) => `#${problemId}`))];

  return (
    <>
      {sentWith.length > 0 && (
        <Callout title={`This also applies to #${sentWith.join(', #')}`}>
          They were implemented in the same run.
        </Callout>
      )}
      {laterProblems.length > 0 && (
        <Callout tone="warning" title="A later implementation changed the same files">
          Revert the newest first: {laterProblems.join(', then ')}.
        </Callout>
      )}
      {plan.headMoved && (
        <Callout tone="warning" title="The commit or the branch has changed">
          Only files are put back. Commits stay, and are yours to undo with git.
        </Callout>
      )}
      <ul aria-label="What happens to each path" className="divide-y rounded-lg border text-sm">
        {steps.slice(0, SHOWN_STEPS).map(({ path, isFolder, action, reason }) => (
          <li key={path} className="flex items-start justify-between gap-3 px-3 py-1.5">
            <div className="min-w-0">
              <p className="font-mono text-xs/5 wrap-anywhere">{isFolder ? `${path}/` : path}</p>
              {reason && <p className="text-muted text-xs">{reason}</p>}
            </div>
            <Badge tone={ACTIONS[action].tone}>{ACTIONS[action].label}</Badge>
          </li>
        ))}
        {steps.length > SHOWN_STEPS && (
          <li className="text-muted px-3 py-1.5">
            and {plural(steps.length - SHOWN_STEPS, 'more path')}
          </li>
        )}
      </ul>
    </>
  );
}
