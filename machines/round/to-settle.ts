import {
  disagreementsOn,
  isFinding,
  isStanding,
  isWithdrawn,
  openDisagreements,
  standingUnclear,
  statusOf,
  unansweredQuestions,
  unsettledPoints,
} from './board';
import type { Point, RoundContext } from './context';
import { leaderOf } from './merged';
import { whoseTurn } from './turn';

/** One thing that waits for the person. Questions and disagreements are named by their uids. */
export type Matter =
  | { kind: 'question'; question: string }
  | { kind: 'unclear'; reply: string; index: number }
  | { kind: 'point'; key: string }
  | { kind: 'imported'; disagreement: string }
  /** Nobody disputes these: concerns that the primary adopted, and objections that were withdrawn. */
  | { kind: 'confirm'; adopted: string[]; withdrawn: string[] };

/** All that waits for the person in the debate, each thing once. Every count of it is this list's. */
export function mattersToSettle(context: RoundContext): Matter[] {
  const isPersonsTurn = whoseTurn(context) === 'person';
  const open = openDisagreements(context);
  const unclear = standingUnclear(context);
  const isObjectedTo = (point: Point): boolean =>
    disagreementsOn(context, point).some((each) => isStanding(context, each));

  // An objection can be ruled on at once. Any other point may yet be settled without the person.
  const unsettled = unsettledPoints(context).filter(
    (point) => !isFinding(point) && (isPersonsTurn || isObjectedTo(point)),
  );
  // Placing its unclear words may settle a point, so its own card waits for that.
  const points = unsettled.filter(
    (point) => isObjectedTo(point) || !unclear.some(({ key }) => key === point.key),
  );
  const cardOf = (point: Point): string => leaderOf(context, point).key;
  const ruledOn = new Set(points.filter((point) => !isAdopted(context, point)).map(cardOf));
  const adopted = points.filter((point) => !ruledOn.has(cardOf(point))).map(({ key }) => key);
  const withdrawn = open
    .filter((each) => isWithdrawn(context, each) && !unsettled.some(({ key }) => key === each.key))
    .map(({ uid }) => uid);

  return [
    ...unansweredQuestions(context).map((question): Matter => ({ kind: 'question', question })),
    ...unclear.map(({ reply, index }): Matter => ({
      kind: 'unclear',
      reply,
      index,
    })),
    ...[...ruledOn].map((key): Matter => ({ kind: 'point', key })),
    ...open
      .filter(({ key }) => key === '')
      .map(({ uid }): Matter => ({ kind: 'imported', disagreement: uid })),
    ...(adopted.length + withdrawn.length > 0
      ? [{ kind: 'confirm', adopted, withdrawn } as const]
      : []),
  ];
}

function isAdopted(context: RoundContext, point: Point): boolean {
  const isInDoubt = context.unclear.some(({ key }) => key === point.key);
  return (
    point.raised !== null &&
    point.claimedAgreed &&
    !isInDoubt &&
    statusOf(context, point) === 'open'
  );
}
