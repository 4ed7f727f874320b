import { disagreementsOn, isStanding, statusOf } from '@/machines/round/board';
import type { Point } from '@/machines/round/context';
import type { NameOf } from '@/server/debate/aliases';
import { concernsBehind, type Concern } from '@/server/debate/concerns';
import { rulingOn, type Dossier } from '@/server/debate/dossier';
import { reviewerSidesOn } from '@/server/debate/sides';
import {
  argumentOf,
  objectionsBefore,
  standingStatements,
  textOfPoint,
  type ReviewerStatement,
} from '@/server/debate/statements';
import { clipped } from '@/server/wording';
import { citation, labelled, lines, quoted, resultOfCheck } from './text';

const RESOLUTION_WORDS: Partial<Record<string, string>> = {
  accept: 'The developer ACCEPTED this objection',
  reject: 'The developer REJECTED this objection',
  own: 'The developer answered this objection with a solution of their own',
  defer: 'The developer put this objection off until later',
};

const WORDS_AT_EACH_END = 5;

/**
 * One point with everything that stands on it, for the primary. Words of the replies in
 * `givenWhole`, which stand above it, are referred to and not repeated.
 */
export function pointForPrimary(
  dossier: Dossier,
  point: Point,
  nameOf: NameOf,
  givenWhole: number[],
): string {
  const { context } = dossier.round;
  const { key, topic, position, evidence } = textOfPoint(dossier, point.key);
  const standing = disagreementsOn(context, point).filter((each) => isStanding(context, each));
  const concerns = concernsBehind(dossier, key);
  const title = concerns.some(({ text }) => text === topic) ? '' : ` ${quoted(topic)}`;

  return lines(
    `[${key}]${title} (${statusOf(context, point)}${point.dropped ? '; left out of your last analysis' : ''})`,
    concerns.map((concern) =>
      givenWhole.includes(concern.replyId)
        ? referenceTo(concernLabel(concern, nameOf), concern.text)
        : concernText(concern, nameOf),
    ),
    point.mergedInto && `The developer takes this for a duplicate of ${point.mergedInto}.`,
    !context.isPlan &&
      (position ? labelled('Your position', position) : 'You have taken no position yet.'),
    evidence.map((quote) => citation(quote)),
    standingStatements(dossier, key).map((each) =>
      givenWhole.includes(each.replyId)
        ? statementInBrief(dossier, each, point, nameOf)
        : statementText(dossier, each, point, nameOf),
    ),
    standing.length > 0 &&
      `Objections that stand: ${standing.map(({ reviewer }) => nameOf(reviewer)).join(', ')}`,
    resolutionsOn(dossier, point, nameOf),
    rulingInBrief(dossier, point, nameOf) ?? rulingText(dossier, point),
  );
}

/** Points to a passage of a reply that stands above, by its first and last words. */
export function referenceTo(label: string, text: string): string {
  const words = text.trim().split(/\s+/);
  if (words.length <= 2 * WORDS_AT_EACH_END) return labelled(label, text);

  const [first, last] = [words.slice(0, WORDS_AT_EACH_END), words.slice(-WORDS_AT_EACH_END)].map(
    (end) => quoted(clipped(end.join(' '), 80)),
  );
  return `${label}, in its reply above, from ${first} to ${last}`;
}

export function statementText(
  dossier: Dossier,
  statement: ReviewerStatement,
  point: Point,
  nameOf: NameOf,
  { withCode = true } = {},
): string {
  return lines(
    labelled(statementLabel(statement, point, nameOf), argumentOf(dossier, statement)),
    statement.quotes.map((quote) => citation(quote, { withCode })),
  );
}

function statementInBrief(
  dossier: Dossier,
  statement: ReviewerStatement,
  point: Point,
  nameOf: NameOf,
): string {
  const label = statementLabel(statement, point, nameOf);
  // Words that were placed need not name their point, so the key would not lead to them.
  const wasPlaced = statement.corrected || statement.primarysReading;

  return lines(
    wasPlaced ? referenceTo(label, statement.reason) : `${label}: see its reply above.`,
    objectionsBefore(dossier, statement).map(({ round, reason }) =>
      labelled(`Earlier, in round ${round}`, reason),
    ),
    statement.quotes.map(resultOfCheck),
  );
}

function statementLabel(statement: ReviewerStatement, { since }: Point, nameOf: NameOf): string {
  const { reviewer, stance, severity, round, primarysReading, withoutSight } = statement;
  const facts = [
    stance,
    severity,
    round < (since ?? 0) && 'on an earlier position',
    primarysReading && 'as the primary read it',
    withoutSight && 'written without sight of the code',
  ];
  return `${nameOf(reviewer)} (${facts.filter(Boolean).join(', ')})`;
}

/** Null unless the ruling is, word for word, a side that stands above it. */
function rulingInBrief(dossier: Dossier, { key }: Point, nameOf: NameOf): string | null {
  const ruling = rulingOn(dossier, key);
  const label = `The developer’s RULING on ${key}`;
  if (ruling?.side === 'primary' && ruling.body === textOfPoint(dossier, key).position)
    return `${label}: keep it as it stands above.`;

  const side = reviewerSidesOn(dossier, key).find(
    ({ reviewer, words }) => reviewer === ruling?.reviewer && words === ruling.body,
  );
  const agrees = standingStatements(dossier, key).some(
    ({ reviewer, stance }) => reviewer === side?.reviewer && stance === 'AGREE',
  );
  return side && !agrees ? `${label}: do as ${nameOf(side.reviewer)} says on this point.` : null;
}

export function concernText(concern: Concern, nameOf: NameOf): string {
  return labelled(concernLabel(concern, nameOf), concern.text);
}

function concernLabel({ reviewer, severity }: Concern, nameOf: NameOf): string {
  return `Raised by ${nameOf(reviewer)}${severity ? ` (${severity})` : ''}`;
}

export function rulingText(dossier: Dossier, point: Point): string {
  const ruling = rulingOn(dossier, point.key);
  return ruling ? labelled(`The developer’s RULING on ${point.key}`, ruling.body) : '';
}

/** How the person closed each objection to the point. */
export function resolutionsOn(dossier: Dossier, point: Point, nameOf: NameOf): string[] {
  return disagreementsOn(dossier.round.context, point).flatMap(({ uid, reviewer, closed }) => {
    const words = closed && RESOLUTION_WORDS[closed.as];
    if (!words) return [];

    const note = dossier.disagreements.find((row) => row.uid === uid)?.note;
    const outcome = `${words} (${point.key}, from ${nameOf(reviewer)})`;
    return note ? labelled(outcome, note) : `${outcome}.`;
  });
}
