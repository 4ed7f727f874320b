import { addendaIn } from '@/server/approval/addenda';
import { withRealNames } from '@/server/debate/aliases';
import { concernsBehind } from '@/server/debate/concerns';
import type { Dossier } from '@/server/debate/dossier';
import { textOfPoint } from '@/server/debate/statements';
import { describeEvent } from '@/server/views/describe-event';
import { labelledWords, type SideView } from './conflict';
import { conflictSettled } from './events';
import type { Found } from './find';
import { meaningOf, wordsOf } from './meaning';
import { DECISION, kindOfSlot, slotOf, type ProblemEvent } from './slots';
import type { Story } from './story';

const LABELS = {
  title: 'Title',
  context: 'Context',
  description: 'Description',
  question: 'Question',
  body: 'In these words',
  words: 'The passage',
  note: 'Note',
  domain: 'Domain',
};

export function aboutOf(dossier: Dossier, { slot, kind, sides }: Found): string {
  if (kind !== 'rivals')
    return 'What you did in one copy of the ledger has not taken effect, because of what was done in another meanwhile.';

  const [first] = sides;
  const key =
    first?.data.key ?? dossier.disagreements.find(({ uid }) => uid === first?.data.uid)?.key;
  const point = key ? `${key} (${textOfPoint(dossier, key).topic})` : 'an imported point';
  if (slot.startsWith('ruling') && sides.some((side) => slotOf(side) !== slot))
    return `Two copies of the ledger used the key ${key} for points of their own, and your ruling was made in sight of only one.`;

  if (sides.some(({ type }) => type === 'problem.superseded') && slot === DECISION)
    return 'One copy of the ledger superseded this decision, while another changed it.';

  const differently = {
    existence: 'One copy of the ledger deleted this problem, while another went on with it.',
    text: 'edited this problem',
    alternative: 'changed one alternative',
    ruling: `ruled on ${point}`,
    objection: `answered an objection to ${point}`,
    answer: 'answered one question',
    stance: `corrected a stance on ${point}`,
    passage: 'placed one passage of a reply',
    reply: 'refiled one reply',
    reviewers: 'chose the reviewers',
    parent: 'moved this problem',
    domain: 'filed this problem',
  }[kindOfSlot(slot)];
  if (differently?.endsWith('.')) return differently;
  return `Two copies of the ledger ${differently ?? 'decided this problem'} differently.`;
}

/** What an event did, and in which words. */
export function sayingOf(
  dossier: Dossier,
  story: Story,
  event: ProblemEvent,
  { slot, sides }: Found,
): Pick<SideView, 'did' | 'words'> {
  if (event.type === conflictSettled.type) return { did: 'Chose to keep the problem', words: [] };
  const did = describeEvent(event.type, event.data);
  if (slotOf(event) === DECISION) return { did, words: decisionIn(story, event) };

  const key = slot.replace(/^ruling:/, '');
  if (key !== slot && slotOf(event) !== slot && sides.length > 1)
    return { did: `Raised another point as ${key}`, words: pointIn(dossier, event, key) };

  const texts = story.textsOf(event);
  const words = Object.entries(LABELS).map(([name, label]) => {
    return [label, withRealNames(dossier.round.context, texts[name] ?? '')];
  });
  return { did, words: labelledWords(Object.fromEntries(words) as Record<string, string>) };
}

/** The whole of a decision, as far as it had got. */
function decisionIn(story: Story, act: ProblemEvent): SideView['words'] {
  const steps = [act];
  for (const step of steps)
    steps.push(
      ...story
        .groundsOf(step)
        .slice(0, 1)
        .filter(({ depth }) => depth < step.depth),
    );

  const { title, description } = wordsOf(story, meaningOf(story, act), act);
  const { rationale, note, brief } = Object.assign(
    {},
    ...steps.toReversed().map(story.textsOf),
  ) as Record<string, string>;
  const rulings = steps
    .flatMap((step) => story.groundsOf(step))
    .filter(({ type }) => type === 'point.ruled')
    .map((ruling) => `${ruling.data.key}: ${story.textsOf(ruling).body}`);

  return labelledWords({
    Alternative: title,
    Description: description,
    Why: rationale,
    Rulings: [...new Set(rulings)].sort().join('\n'),
    Note: note,
    Addendum: addendaIn(brief ?? '').at(-1),
  });
}

function pointIn(dossier: Dossier, { data, depth }: ProblemEvent, key: string): SideView['words'] {
  const analysis = dossier.analyses.find(({ uid }) => uid === data.uid);
  const point = analysis?.body.points.find((each) => each.key === key);
  const reply = dossier.replies.find(({ uid }) => uid === (data.reply ?? data.uid));
  const concern = concernsBehind(dossier, key).find(
    (each) => each.replyId === reply?.number && each.depth === depth,
  );
  return labelledWords({
    Topic: point?.topic,
    Position: point?.primary,
    [`Concern of ${concern?.reviewer}`]: concern?.text,
  });
}
