import type { Outputs } from '@/client/api';
import { oneLine } from '../output';

export type Step = Outputs['sending']['previewApply']['steps'][number];

export function describeWrites(steps: Step[], verbs: Record<'restore' | 'remove', string>): string {
  return steps
    .flatMap(({ action, path, isMerged }) =>
      action === 'restore' || action === 'remove'
        ? `${verbs[action]} ${oneLine(path)}${isMerged ? ' (your other edits stay)' : ''}`
        : [],
    )
    .join('\n');
}

/** The paths that stay as they are, each with the lines that clash. */
export function describeConflicts(steps: Step[], theirSide: string): string[] {
  const quoted = (text: string): string =>
    (text.trimEnd() || '(nothing)').replaceAll(/^/gm, '    | ');

  return steps.flatMap(({ path, reason, clashes }) => {
    const shown = clashes.map(
      ({ line, ours, theirs }) =>
        `  line ${line}, yours:\n${quoted(ours)}\n  ${theirSide}:\n${quoted(theirs)}`,
    );
    return reason ? [`${oneLine(path)} stays as it is. ${reason}`, ...shown].join('\n') : [];
  });
}
