import { clashWith } from './clashes';
import { contestedDeletions } from './deletions';
import { conflictSettled } from './events';
import { agree } from './meaning';
import { droppedIn } from './overruled';
import { DECISION, EXISTENCE, isApproval, isSending, type ProblemEvent } from './slots';
import type { Story } from './story';

export interface Found {
  slot: string;
  kind: 'rivals' | 'lost' | 'lostApproval';
  sides: ProblemEvent[];
}

/** At most one for each slot. `notApplied` is what the charts refused in the fold. */
export function conflictsIn(
  story: Story,
  overruled: Set<string>,
  notApplied: Set<string>,
): Found[] {
  const alive = story.bySlot(overruled);
  alive.delete(EXISTENCE);
  const found = [
    ...deletionIn(story),
    ...[...alive].flatMap(([slot, acts]): Found[] => {
      const standing = story.latestOf(acts);
      const rivals = rivalsAmong(story, standing);
      if (rivals.length > 1) return [{ slot, kind: 'rivals', sides: rivals }];

      const clashes = standing.flatMap((act): Found[] => {
        const other = clashWith(story, act, alive);
        return other ? [{ slot, kind: 'rivals', sides: [act, other] }] : [];
      });
      return [...clashes, ...lostAmong(story, slot, standing, notApplied)].slice(0, 1);
    }),
  ];

  const approvals = story.acts.filter((act) => isApproval(act) && !notApplied.has(act.id));
  return found.filter((each) => !wasApprovedOver(story, each, approvals));
}

/** A stored log may have a brief that was approved over a conflict. What was approved stays so. */
function wasApprovedOver(story: Story, { kind, sides }: Found, approvals: ProblemEvent[]): boolean {
  const wasSettled = story
    .ofType(conflictSettled.type)
    .some(({ data }) => sides.some(({ id }) => data.dropped?.includes(id)));
  const isOtherSide = (event: ProblemEvent): boolean =>
    kind !== 'rivals' && sides.some((side) => story.areSideBySide(side, event));
  const all = [...sides, ...story.events.filter(isOtherSide)];

  return (
    !wasSettled &&
    approvals.some((each) => all.every((side) => side !== each && story.hasSeen(each, side)))
  );
}

/** One act for each thing that is said. */
function rivalsAmong(story: Story, standing: ProblemEvent[]): ProblemEvent[] {
  const rivals: ProblemEvent[] = [];
  for (const act of standing) {
    if (!rivals.some((each) => agree(story, each, act))) rivals.push(act);
  }
  return rivals;
}

function deletionIn(story: Story): Found[] {
  const dropped = droppedIn(story);
  const standing = story.latestOf(story.bySlot(new Set()).get(EXISTENCE) ?? []);
  const contested = contestedDeletions(story).findLast(
    ({ deletion, unseen }) =>
      unseen.length > 0 && standing.includes(deletion) && !dropped.has(deletion.id),
  );
  if (!contested) return [];

  const { deletion, unseen } = contested;
  const work = unseen.findLast((each) => story.acts.includes(each)) ?? unseen.at(-1);
  return [{ slot: EXISTENCE, kind: 'rivals', sides: [deletion, work ?? deletion] }];
}

/** An act with no rival can still be refused, as a ruling is that falls within another copy's sending. */
function lostAmong(
  story: Story,
  slot: string,
  standing: ProblemEvent[],
  notApplied: Set<string>,
): Found[] {
  // A sending that is refused is shown as overtaken.
  const acts = standing.map((act) => (isSending(act) && story.groundsOf(act)[0]) || act);
  const lost = acts.at(-1);
  if (!lost || !acts.every(({ id }) => notApplied.has(id))) return [];
  if (lost.data.resolution === 'withdrawn') return [];

  const restsOnChoice = slot === DECISION && story.groundsOf(lost).length > 0;
  const isChoiceLost = story
    .groundsOf(lost)
    .some(({ id, type }) => type === 'problem.selected' && notApplied.has(id));
  if (isChoiceLost) return [{ slot, kind: 'lost', sides: story.groundsOf(lost).slice(0, 1) }];
  return [{ slot, kind: restsOnChoice ? 'lostApproval' : 'lost', sides: [lost] }];
}
