import { createHash } from 'node:crypto';
import {
  confirmedBy,
  disagreementsOn,
  isFinding,
  isSettled,
  objectionBehind,
  stancesOn,
  statusOf,
  type PointStatus,
} from '@/machines/round/board';
import type { Closure, Disagreement, Point } from '@/machines/round/context';
import { canMerge, duplicatesOf } from '@/machines/round/merged';
import { isObjection, type Severity } from '@/machines/stance';
import type { CheckedQuote } from '@/server/problems/quotes/types';
import { withRealNames } from '../aliases';
import { concernsBehind } from '../concerns';
import { adviceOn } from '../disagreements';
import { rulingOn, type Dossier } from '../dossier';
import { objectionIn, reviewerSidesOn, type Objection, type ReviewerSide } from '../sides';
import { objectionsBefore, primaryStatementsOn, textOfPoint } from '../statements';
import { highlightsOf, historyOf, type Highlight, type StanceEntry } from './history';
import { worstOf } from '@/machines/severity';

export interface DisagreementView extends Objection {
  id: number;
  key: string;
  reviewer: string;
  /** The objection, in the reviewer's own words. */
  objection: StanceEntry | null;
  /** The worst that the reviewer has given it. */
  severity: Severity | null;
  /** The primary's, and only advice. */
  advice: { recommendation: 'accept' | 'reject'; reason: string } | null;
  resolution: Closure | null;
  note: string;
}

/** A side that a ruling can take, with the words that it would adopt. */
export interface Side {
  /** Null for the primary, or for a plan as it is written. */
  reviewer: string | null;
  words: string;
  /** The point on which they were said: this one, or a duplicate. */
  saidOn: string;
  /** It is what the primary advises. */
  isAdvised: boolean;
}

export interface PointView {
  key: string;
  topic: string;
  /** The primary's present position; empty if it has not taken one. */
  position: string;
  evidence: CheckedQuote[];
  status: PointStatus;
  /** Nothing more is needed from anyone. An `open` point can be, once its objections are answered. */
  settled: boolean;
  /** The worst of its standing objections and, until it is settled, of the concern behind it. */
  severity: Severity | null;
  dropped: boolean;
  /** It is about the built work, and counts as no point of the debate. */
  isFinding: boolean;
  raisedBy: string | null;
  confirmedBy: string[];
  /** The primary calls it this, and no reviewer's words or ruling bears that out. */
  unconfirmedClaim: 'agreed' | 'decided' | null;
  /** Each reviewer's latest. One that is not `current` was taken on an earlier position. */
  stances: (StanceEntry & { current: boolean })[];
  sides: ReviewerSide[];
  /** The sides between which the person chooses. */
  choices: Side[];
  /** A ruling would outlast a rewriting of a plan's part, so there the objections are closed. */
  settledBy: 'ruling' | 'closing';
  mergedInto: string | null;
  /** The keys of the concerns that are settled with it. */
  duplicates: string[];
  canMerge: boolean;
  /** Changes whenever anything is said or decided on it or on a duplicate. For `seen`. */
  revision: string;
  disagreements: DisagreementView[];
  ruling: { id: number; text: string; side: string; reviewer: string | null } | null;
  /** `board.histories` has all that was said on it. */
  highlights: Highlight[];
}

export function boardOf(dossier: Dossier): PointView[] {
  return dossier.round.context.points.map((point) => viewOf(dossier, point));
}

/** For a caller that needs a few points, and should not pay for the whole board. */
export function pointViewOf(dossier: Dossier, key: string): PointView | undefined {
  const point = dossier.round.context.points.find((each) => each.key === key);
  return point && viewOf(dossier, point);
}

function viewOf(dossier: Dossier, point: Point): PointView {
  const { context } = dossier.round;
  const { key, topic, position, evidence } = textOfPoint(dossier, point.key);
  const stances = historyOf(dossier, key)
    .filter((entry) => entry.kind === 'stance')
    .sort((a, b) => a.round - b.round);
  const latest = new Map(stances.map((entry) => [entry.reviewer, entry]));
  const ruling = rulingOn(dossier, key);
  const settled = isSettled(context, point);
  const disagreements = disagreementsOn(context, point)
    .filter(({ closed }) => closed?.as !== 'misread')
    .flatMap((disagreement) => disagreementView(dossier, disagreement, stances));
  const dissent = [
    ...disagreements.filter(({ state }) => state === 'standing'),
    ...(settled ? [] : concernsBehind(dossier, key)),
  ];

  const duplicates = duplicatesOf(context, key).map((each) => each.key);
  const isObjectedTo = disagreements.some(({ state }) => state === 'standing');

  const view: Omit<PointView, 'choices'> = {
    key,
    topic: withRealNames(context, topic),
    position: context.isPlan ? position : withRealNames(context, position),
    evidence,
    status: statusOf(context, point),
    settled,
    severity: worstOf(dissent.map(({ severity }) => severity)),
    dropped: point.dropped,
    isFinding: isFinding(point),
    raisedBy: point.raised?.by ?? null,
    confirmedBy: confirmedBy(context, point),
    unconfirmedClaim: unconfirmedClaimOn(dossier, point),
    stances: [...latest.values()].map((entry) => ({
      ...entry,
      current: entry.round >= (point.since ?? 0),
    })),
    sides: reviewerSidesOn(dossier, key).map((side) => ({
      ...side,
      words: withRealNames(context, side.words),
    })),
    settledBy: context.isPlan && isObjectedTo ? 'closing' : 'ruling',
    mergedInto: point.mergedInto ?? null,
    duplicates,
    canMerge: canMerge(point),
    revision: revisionOf(dossier, [key, ...duplicates]),
    disagreements,
    ruling: ruling
      ? {
          id: ruling.number,
          text: ruling.side === 'own' ? ruling.body : withRealNames(context, ruling.body),
          side: ruling.side,
          reviewer: ruling.reviewer,
        }
      : null,
    highlights: highlightsOf(dossier, key),
  };
  return { ...view, choices: sidesOn(view) };
}

function unconfirmedClaimOn(dossier: Dossier, point: Point): PointView['unconfirmedClaim'] {
  if (point.ruling || point.dropped) return null;
  const { context } = dossier.round;
  const claim = primaryStatementsOn(dossier, point.key).at(-1)?.status;
  const confirmed = statusOf(context, point) === 'agreed' && confirmedBy(context, point).length > 0;

  if (claim === 'decided') return 'decided';
  return claim === 'agreed' && !confirmed ? 'agreed' : null;
}

function disagreementView(
  dossier: Dossier,
  disagreement: Disagreement,
  stances: StanceEntry[],
): DisagreementView[] {
  const { context } = dossier.round;
  const { uid, key, reviewer, closed } = disagreement;
  const row = dossier.disagreements.find((each) => each.uid === uid);
  if (!row) return [];

  const replyUid = objectionBehind(context, disagreement);
  const objection = stances.find((each) => each.replyUid === replyUid && isObjection(each.stance));
  const said = objection ? [objection, ...objectionsBefore(dossier, objection)] : [];
  const advice = adviceOn(dossier, uid);

  return [
    {
      id: row.number,
      key,
      reviewer,
      ...objectionIn(dossier, disagreement),
      objection: objection ?? null,
      severity: worstOf(said.map(({ severity }) => severity)),
      advice: advice && {
        recommendation: advice.recommendation,
        reason: withRealNames(context, advice.reason),
      },
      resolution: closed?.as ?? null,
      note: closed?.as === 'own' ? row.note : withRealNames(context, row.note),
    },
  ];
}

/** The primary's, and that of each reviewer who objects to the point or a duplicate, or raised one. */
function sidesOn({
  key,
  settledBy,
  position,
  sides,
  stances,
  disagreements,
}: Omit<PointView, 'choices'>): Side[] {
  const standing = disagreements.filter(({ state }) => state === 'standing');
  const dissents = (name: string): boolean =>
    standing.some(({ reviewer }) => reviewer === name) ||
    (settledBy === 'ruling' &&
      stances.every(({ reviewer, stance }) => reviewer !== name || isObjection(stance)));
  const advisesFor = (name: string): boolean =>
    standing.some(
      ({ reviewer, advice }) => reviewer === name && advice?.recommendation === 'accept',
    );
  const holdsFirm =
    standing.length > 0 && standing.every(({ advice }) => advice?.recommendation === 'reject');

  return [
    { reviewer: null, words: position, saidOn: key, isAdvised: holdsFirm },
    ...sides
      .filter(({ reviewer, saidOn }) => saidOn !== key || dissents(reviewer))
      .map((side) => ({ ...side, isAdvised: advisesFor(side.reviewer) })),
  ].filter(({ words }) => words !== '');
}

function revisionOf(dossier: Dossier, keys: string[]): string {
  const { context } = dossier.round;
  const facts = context.points
    .filter(({ key }) => keys.includes(key))
    .map((point) => [
      point.key,
      historyOf(dossier, point.key).map(({ kind, depth }) => `${kind} ${depth}`),
      stancesOn(context, point.key).map(({ reviewer, stance }) => `${reviewer} ${stance}`),
      disagreementsOn(context, point).flatMap(({ uid, closed }) => (closed ? [] : uid)),
      point.ruling,
    ]);
  return createHash('sha256').update(JSON.stringify(facts)).digest('base64url').slice(0, 12);
}
