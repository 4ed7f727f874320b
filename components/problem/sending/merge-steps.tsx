import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { plural } from '@/components/ui/format';
import { TextComparison } from '@/components/ui/text-comparison';
import type { Label } from '@/components/ui/tone';
import type { RevertPreview } from './types';

type Step = RevertPreview['steps'][number];

const SHOWN_STEPS = 500;

/** In the order shown: what stays behind matters most. */
const ACTIONS: Record<Step['action'], Label> = {
  conflict: { label: 'Conflict', tone: 'danger' },
  unprotected: { label: 'Stays', tone: 'warning' },
  remove: { label: 'Remove', tone: 'neutral' },
  restore: { label: 'Write', tone: 'neutral' },
  alreadyAsBefore: { label: 'Already so', tone: 'neutral' },
};

interface MergeStepsProps {
  steps: Step[];
  /** Whose lines clash with the person's. */
  theirSide: string;
  /** Where the person chooses among files. */
  ticks?: { offered: string[]; ticked: string[]; onChange: (ticked: string[]) => void };
}

export function MergeSteps({ steps, theirSide, ticks }: MergeStepsProps): ReactNode {
  const ordered = Object.keys(ACTIONS).flatMap((action) =>
    steps.filter((step) => step.action === action),
  );
  if (ordered.length === 0) return <p className="text-sm">No file would change.</p>;

  return (
    <ul aria-label="What happens to each path" className="divide-y rounded-lg border text-sm">
      {ordered
        .slice(0, SHOWN_STEPS)
        .map(({ path, isFolder, action, reason, isMerged, clashes }) => {
          const isOffered = ticks?.offered.includes(path);
          const isTaken = !isOffered || ticks?.ticked.includes(path);
          const { label, tone } = isTaken
            ? ACTIONS[action]
            : ({ label: 'Stays', tone: 'neutral' } as const);

          return (
            <li key={path} className="space-y-2 px-3 py-1.5">
              <label className="flex items-start gap-2">
                {ticks && isOffered && (
                  <input
                    type="checkbox"
                    aria-label={path}
                    checked={isTaken}
                    onChange={() =>
                      ticks.onChange(
                        isTaken
                          ? ticks.ticked.filter((other) => other !== path)
                          : [...ticks.ticked, path],
                      )
                    }
                    className="accent-accent-solid mt-0.5 size-4 shrink-0"
                  />
                )}
                <span className="min-w-0 flex-1">
                  <span className="font-mono text-xs/5 wrap-anywhere">
                    {isFolder ? `${path}/` : path}
                  </span>
                  <span className="text-muted block text-xs">
                    {reason ?? (isMerged && 'Your other edits in it stay.')}
                  </span>
                </span>
                <Badge tone={tone}>{label}</Badge>
              </label>
              {clashes.map(({ line, ours, theirs }) => (
                <TextComparison
                  key={line}
                  beforeLabel={`Yours, at line ${line}`}
                  afterLabel={theirSide}
                  before={<Lines text={ours} />}
                  after={<Lines text={theirs} />}
                />
              ))}
            </li>
          );
        })}
      {ordered.length > SHOWN_STEPS && (
        <li className="text-muted px-3 py-1.5">
          and {plural(ordered.length - SHOWN_STEPS, 'more path')}
        </li>
      )}
    </ul>
  );
}

function Lines({ text }: { text: string }): ReactNode {
  return text ? (
    <span className="font-mono text-xs/5">{text}</span>
  ) : (
    <span className="text-muted">No lines</span>
  );
}
