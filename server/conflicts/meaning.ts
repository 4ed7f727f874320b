import { addendaIn } from '@/server/approval/addenda';
import { normalised, sameProposal } from '@/server/debate/wording';
import { DECISION, slotOf, type ProblemEvent } from './slots';
import type { Story } from './story';

/** What an act says. One that gives no `detail` agrees with one that does. */
export interface Meaning {
  choice: string;
  detail?: string;
  /** The uid of the selected one. */
  alternative?: string;
  approval?: ProblemEvent;
}

export function agree(story: Story, a: ProblemEvent, b: ProblemEvent): boolean {
  const [first, second] = [meaningOf(story, a), meaningOf(story, b)];
  const details = [first.detail, second.detail];
  if (first.choice !== second.choice) return false;
  if (!details.includes(undefined) && first.detail !== second.detail) return false;
  if (takesBack(story, a, second) || takesBack(story, b, first)) return false;
  if (first.alternative === second.alternative) return true;

  // Each copy makes an alternative of its own when the same recommendation is accepted.
  const [one, other] = [wordsOf(story, first, a), wordsOf(story, second, b)];
  const isEditedApart = ({ type, data, id }: ProblemEvent): boolean =>
    type === 'alternative.edited' &&
    [first.alternative, second.alternative].includes(data.uid) &&
    story.hasSeen({ id }, a) !== story.hasSeen({ id }, b);
  return sameProposal(one, other) && !story.acts.some(isEditedApart);
}

/** Choosing anew, even the same, ends the approval that the other copy went on with. */
function takesBack(story: Story, act: ProblemEvent, { approval }: Meaning): boolean {
  return act.type === 'problem.selected' && approval !== undefined && story.hasSeen(act, approval);
}

export function meaningOf(story: Story, act: ProblemEvent): Meaning {
  if (slotOf(act) === DECISION) return decisionOf(story, act);

  const { type, data } = act;
  const { title, context, body = '', note, domain = '' } = story.textsOf(act);
  switch (type) {
    case 'problem.edited':
      return { choice: JSON.stringify([title, context]) };
    case 'alternative.edited':
    case 'alternative.restored': {
      const words = wordsOf(story, { alternative: data.uid }, act);
      return { choice: JSON.stringify([words.title, words.description]) };
    }
    case 'point.ruled':
    case 'question.answered':
      return { choice: `says ${normalised(body)}` };
    case 'disagreement.resolved':
      return { choice: data.resolution ?? '', detail: normalised(note ?? '') || undefined };
    case 'reply.corrected':
      return { choice: data.stance ?? '' };
    case 'passage.placed':
      return { choice: data.as === 'concern' ? data.as : `${data.as} ${data.key}` };
    case 'reply.moved':
      return { choice: `by ${data.reviewer}` };
    case 'reviewers.chosen':
      return { choice: JSON.stringify(data.reviewers?.toSorted()) };
    case 'problem.moved':
      return { choice: data.parent ?? '' };
    case 'domain.set':
      return { choice: domain };
    // Which successor stands is read from the records.
    case 'problem.superseded':
    case 'problem.reinstated':
      return { choice: '' };
    default:
      return { choice: type };
  }
}

/** Approving or sending says what the selection said, and more. */
function decisionOf(story: Story, act: ProblemEvent): Meaning {
  const { type, data } = act;
  if (type === 'problem.selected') return { choice: type, alternative: data.alternative ?? '' };

  const [ground] = story.groundsOf(act);
  if (!ground || ground.depth >= act.depth) return { choice: type };

  const earlier = decisionOf(story, ground);
  const { note = '', brief = '' } = story.textsOf(act);
  const added = {
    'deferral.dated': data.returnsOn,
    'problem.approved': `approved ${normalised(note)}`,
    'approval.amended': addendaIn(brief).at(-1),
    'building.waived': 'nothing to build',
  }[type];
  const approval = type === 'problem.approved' ? act : earlier.approval;
  return { ...earlier, approval, detail: added ? (earlier.detail ?? '') + added : earlier.detail };
}

/** The selected alternative, as an act saw it. */
export function wordsOf(
  story: Story,
  { alternative }: Pick<Meaning, 'alternative'>,
  act: ProblemEvent,
): { title: string; description: string } {
  const wording = story.events.findLast(
    (each) =>
      ['alternative.added', 'alternative.edited'].includes(each.type) &&
      each.data.uid === alternative &&
      story.hasSeen(act, each),
  );
  return { title: '', description: '', ...(wording && story.textsOf(wording)) };
}
