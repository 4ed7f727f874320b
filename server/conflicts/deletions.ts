import type { ProblemEvent } from './slots';
import type { Story } from './story';

interface Contested {
  deletion: ProblemEvent;
  /** What was done meanwhile in copies that did not delete the problem too. */
  unseen: ProblemEvent[];
}

/** The deletions that would hide work which they had not seen, or keep it from being applied. */
export function contestedDeletions(story: Story): Contested[] {
  const deletions = story.ofType('problem.deleted');
  const restorings = story.ofType('problem.restored');
  const between = (later: ProblemEvent, earlier: ProblemEvent): ProblemEvent[] =>
    deletions.filter((each) => story.hasSeen(later, each) && story.hasSeen(each, earlier));

  return deletions.flatMap((deletion) => {
    // A stored log may have such a deletion standing. What was done after restoring rests on that.
    const wasRestoredOver = (work: ProblemEvent): boolean =>
      restorings.some(
        (each) =>
          story.hasSeen(each, deletion) &&
          story.hasSeen(each, work) &&
          between(each, work).length === 0,
      );
    const beside = story.events.filter(
      (each) => isWork(each) && story.areSideBySide(each, deletion) && !wasRestoredOver(each),
    );
    const unseen = beside.filter(
      (work) =>
        !deletions.some((each) => story.areSideBySide(each, deletion) && story.hasSeen(each, work)),
    );

    const comesBefore = (work: ProblemEvent): boolean =>
      story.events.indexOf(deletion) < story.events.indexOf(work);
    return unseen.length > 0 || beside.some(comesBefore) ? { deletion, unseen } : [];
  });
}

function isWork({ type, authority, channel }: ProblemEvent): boolean {
  const isOfSomeone = authority === 'person' || authority === 'agent';
  return (
    isOfSomeone && channel !== 'import' && !['problem.deleted', 'text.redacted'].includes(type)
  );
}
