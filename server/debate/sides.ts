import { isStanding, isWithdrawn, objectionBehind } from '@/machines/round/board';
import type { Disagreement } from '@/machines/round/context';
import { duplicatesOf } from '@/machines/round/merged';
import { isObjection } from '@/machines/stance';
import { concernsBehind } from './concerns';
import type { Dossier } from './dossier';
import { argumentOf, primaryStatementsOn, reviewerStatementsOn } from './statements';

// The board shows these words and the commands record them, so both take them from here.

/** What a ruling for one reviewer adopts. */
export interface ReviewerSide {
  reviewer: string;
  words: string;
  /** The point on which they were said: the one that is ruled on, or a duplicate of it. */
  saidOn: string;
}

/** One for each reviewer. Its dissent on a duplicate comes before its agreement here. */
export function reviewerSidesOn(dossier: Dossier, key: string): ReviewerSide[] {
  const own = ownSidesOn(dossier, key);
  const keys = duplicatesOf(dossier.round.context, key).map((each) => each.key);
  if (keys.length === 0) return own;

  const sides = [...[key, ...keys].flatMap((each) => dissentOn(dossier, each)), ...own];
  return sides.filter((side) => side === sides.find(({ reviewer }) => reviewer === side.reviewer));
}

/** The sides of those who object to the point itself, or raised it and have said no more. */
export function dissentOn(dossier: Dossier, key: string): ReviewerSide[] {
  const { context } = dossier.round;
  return ownSidesOn(dossier, key).filter(({ reviewer }) => {
    const latest = reviewerStatementsOn(dossier, key).findLast(
      (each) => each.reviewer === reviewer,
    );
    return (
      !latest ||
      isObjection(latest.stance) ||
      context.disagreements.some(
        (each) => each.key === key && each.reviewer === reviewer && isStanding(context, each),
      )
    );
  });
}

function ownSidesOn(dossier: Dossier, key: string): ReviewerSide[] {
  const latest = new Map(reviewerStatementsOn(dossier, key).map((each) => [each.reviewer, each]));
  const concerns = concernsBehind(dossier, key);
  const reviewers = new Set([...latest.keys(), ...concerns.map(({ reviewer }) => reviewer)]);

  return [...reviewers].map((reviewer) => {
    const statement = latest.get(reviewer);
    // "I agree, it is simple" is no instruction. What that reviewer stands for is the position.
    const stated =
      statement?.stance === 'AGREE'
        ? positionIn(dossier, key, statement.round)
        : statement && argumentOf(dossier, statement);
    const raised = concerns.find((each) => each.reviewer === reviewer);
    return { reviewer, words: stated || raised?.text || '', saidOn: key };
  });
}

function positionIn(dossier: Dossier, key: string, round: number): string | undefined {
  return primaryStatementsOn(dossier, key).findLast((each) => each.round <= round)?.primary;
}

/** What closing a disagreement answers. */
export interface Objection {
  state: 'standing' | 'withdrawn' | 'closed';
  /** The reviewer's words, then its earlier ones that they may lean on. */
  argument: string;
}

export function objectionIn(dossier: Dossier, disagreement: Disagreement): Objection {
  const { context } = dossier.round;
  const reply = objectionBehind(context, disagreement);
  const statement = reviewerStatementsOn(dossier, disagreement.key).find(
    ({ replyUid, stance }) => replyUid === reply && isObjection(stance),
  );
  const openState = isWithdrawn(context, disagreement) ? 'withdrawn' : 'standing';

  return {
    state: disagreement.closed ? 'closed' : openState,
    argument: statement ? argumentOf(dossier, statement) : '',
  };
}
