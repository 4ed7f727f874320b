import { useState, type ReactNode } from 'react';
import { useTRPCClient, type RouterInputs } from '@/components/api/trpc';
import { reviewerLabel } from '@/components/problem/board/participants';
import type { Point, Problem } from '@/components/problem/types';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { describeFailure } from '@/components/ui/failure';
import type { Act } from './choice-row';
import { ChoicesWithOwnCall } from './own-call';
import type { OnSettled, Settled } from './settled';

type Choice = RouterInputs['board']['settle']['choice'];

interface PointChoicesProps {
  problem: Problem;
  point: Point;
  onSettled: OnSettled;
}

/** The one way to settle a point: on its card, in a plan's margin, or to change it in the matrix. */
export function PointChoices({ problem, point, onSettled }: PointChoicesProps): ReactNode {
  const { board } = useTRPCClient();
  const { key, ruling, revision, offers } = point;
  const problemId = problem.id;
  const draft = useDraft(
    problemId,
    `ruling:${key}`,
    `Ruling on ${key}`,
    ruling?.side === 'own' ? ruling.text : '',
  );

  // Whoever is typing easily misses a change above the field, so the first try is then refused.
  const [seen, setSeen] = useState<string | null>(null);
  if (draft.unsaved !== (seen !== null)) setSeen(draft.unsaved ? revision : null);

  async function settle(choice: Choice, message: string): Promise<Settled> {
    try {
      const input = { problemId, key, choice, seen: { revision: seen ?? revision } };
      const { undo } = await board.settle.mutate(input);
      return {
        message: `${key}: ${message}`,
        undo: () => board.undo.mutate({ problemId, ...undo }),
      };
    } catch (error) {
      if (describeFailure(error).code === 'stale') setSeen(null);
      throw error;
    }
  }

  async function merge(
    duplicate: string,
    into: string | null,
    before: string | null,
  ): Promise<Settled> {
    await board.merge.mutate({ problemId, key: duplicate, into });
    return {
      leadsTo: into && `point-${into}`,
      message: into
        ? `${duplicate}: merged into ${into}`
        : `${duplicate}: a point of its own again`,
      undo: () => board.merge.mutate({ problemId, key: duplicate, into: before }),
    };
  }

  async function reopen(disagreementId: number, resolution: string): Promise<Settled> {
    await board.undo.mutate({ problemId, rulings: [], closed: [{ disagreementId, resolution }] });
    return { message: `${key}: the objection is open again` };
  }

  const deferrals = offers.deferrals.map(({ label, choice, done }) => ({
    label,
    act: () => settle(choice, done),
  }));
  const reopenings = point.disagreements.flatMap(({ id, reviewer, resolution }): Act[] => {
    const whose = `${reviewerLabel(problem, reviewer)}’s objection`;
    if (ruling || !resolution) return [];
    return [{ label: `Reopen ${whose}`, act: () => reopen(id, resolution) }];
  });
  const separations = problem.board
    .filter((each) => each.mergedInto === key || (each === point && each.mergedInto))
    .map((each) => ({
      label: `Separate ${each.key} from ${each.mergedInto}`,
      act: () => merge(each.key, null, each.mergedInto),
    }));
  const merges = (point.raisedBy && point.canMerge ? problem.board : [])
    .filter((each) => each !== point && each.canMerge && !each.settled)
    .map((each) => ({
      label: `Merge into ${each.key} · ${each.topic}`,
      act: () => merge(key, each.key, null),
    }));
  const withdrawal = ruling
    ? [{ label: 'Withdraw the ruling', act: () => settle({ as: 'withdraw' }, 'ruling withdrawn') }]
    : [];

  if (!problem.takes.includes('point.ruled')) return null;
  return (
    <>
      <ChoicesWithOwnCall
        label={`Settle ${key}`}
        draft={draft}
        sides={offers.sides.map(({ choice, done, ...side }) => ({
          ...side,
          act: (text) => settle({ ...choice, text }, done),
        }))}
        own={(text) => settle({ as: 'own', text }, 'your own call')}
        more={[...withdrawal, ...deferrals, ...reopenings, ...separations, ...merges]}
        revision={revision}
        onSettled={onSettled}
      />
      {problem.state === 'approved' && (
        <p className="text-muted text-xs">After a change you will need to approve again.</p>
      )}
    </>
  );
}
