import { unconsumedEvents } from '@/machines/round/inputs';
import { streamOfProblem } from '@/server/problems/find';
import type { CheckedQuote } from '@/server/problems/quotes/types';
import type { DividedText } from '@/server/reading/plans/divided-text';
import type { Analysis, Plan, PlanPart } from '@/server/reading/proposals/types';
import type { Origin } from '@/server/store/event';
import { newIdentity } from '@/server/store/numbers';
import type { RowsTransaction } from '@/server/store/store';
import { rulingOn, type Dossier, type StoredAnalysis } from './dossier';
import { analysisRecorded } from './events';
import { keysOfParts } from './part-keys';

type Body = Analysis<CheckedQuote>;

export type GivenPlan = DividedText & Omit<Plan, 'parts'>;

export interface PartOfPlan extends PlanPart {
  /** Null, as the key is, for what stands between the points. */
  topic: string | null;
  text: string;
}

/** A plan as the next round of its problem. Its author is whoever gave it, unless `origin` says. */
export async function recordPlan(
  tx: RowsTransaction,
  dossier: Dossier,
  given: GivenPlan,
  origin?: Partial<Origin>,
): Promise<void> {
  const { context } = dossier.round;
  const body: Body = {
    ...{ summary: '', changes: [], questions: [], subproblems: [] },
    ...{ alternatives: [], openPoints: [], advice: [] },
    ...laidOnBoard(dossier, given),
  };

  await tx.append(analysisRecorded, {
    stream: streamOfProblem(dossier.problem),
    data: {
      ...(await newIdentity(tx.rows, 'contribution')),
      consumed: unconsumedEvents(context),
      asOf: context.lastChange,
      output: null,
      repaired: false,
      isPlan: true,
      questions: [],
      points: pointsOfPlan(dossier, body),
    },
    texts: { analysis: JSON.stringify(body), warnings: '[]' },
    origin,
  });
}

/** A part keeps the key that it had in earlier versions, since objections and rulings hang on it. */
export function laidOnBoard(
  dossier: Dossier,
  { title, text, sections, isDiff, from, leftOut }: GivenPlan,
): Pick<Body, 'solution' | 'points' | 'plan'> {
  const lines = text.split('\n');
  const written = sections.map(({ topic, line, lastLine }) => {
    return { topic, line, lastLine, text: lines.slice(line - 1, lastLine).join('\n') };
  });
  const titled = written.filter(({ topic }) => topic !== null);
  const keys = keysOfParts(dossier, titled, isDiff);

  const parts = written.map(({ topic, text, ...place }, index): PlanPart => {
    const key = keys[titled.indexOf(written[index] as (typeof written)[number])];
    return topic === null || !key ? { key: null, text, ...place } : { key, ...place };
  });
  const points = titled.map(({ topic, text: primary }, index) => {
    return {
      key: keys[index] ?? '',
      topic: topic ?? '',
      primary,
      status: 'open' as const,
      evidence: [],
    };
  });
  return {
    solution: { title, description: text, evidence: [] },
    points,
    plan: { isDiff, from, parts, leftOut },
  };
}

/**
 * Spacing and case matter in code, so texts are compared exactly. What stands between the points
 * bears on them all, and has no point of its own on which a change to it could be reviewed.
 */
export function pointsOfPlan(
  dossier: Dossier,
  body: Body,
): { key: string; moved: boolean; claim: 'open' }[] {
  const before = dossier.latest?.body;
  const isReframed = frameOf(before?.plan) !== frameOf(body.plan);

  return body.points.map(({ key, primary }) => ({
    key,
    moved: isReframed || before?.points.find((point) => point.key === key)?.primary !== primary,
    claim: 'open',
  }));
}

/** What stands between the points. */
export function frameOf(plan?: Plan): string {
  return plan?.parts.flatMap(({ text }) => text ?? []).join() ?? '';
}

/** The whole plan, in order. Empty for an analysis that is no plan. */
export function partsOfPlan({ body }: Pick<StoredAnalysis, 'body'>): PartOfPlan[] {
  return (body.plan?.parts ?? []).map((part) => {
    const point = body.points.find(({ key }) => key === part.key);
    return { ...part, topic: point?.topic ?? null, text: point?.primary ?? part.text ?? '' };
  });
}

/** The person's comments on the parts that are, in this version, as they were when they were made. */
export function standingComments(
  { planComments, analyses }: Dossier,
  version: StoredAnalysis | null | undefined,
): Dossier['planComments'] {
  const textOf = (analysis: Pick<StoredAnalysis, 'body'>, key: string | null): string =>
    partsOfPlan(analysis)
      .filter((part) => part.key === key)
      .map(({ text }) => text)
      .join();

  return planComments.filter(({ analysisUid, key }) => {
    const madeOn = analyses.find(({ uid }) => uid === analysisUid);
    return madeOn && version?.body.plan && textOf(madeOn, key) === textOf(version, key);
  });
}

/** The latest version of the plan with this text. */
export function planWithText({ analyses }: Dossier, text: string): StoredAnalysis | undefined {
  return analyses.findLast(({ body }) => body.plan && body.solution.description === text);
}

/**
 * Whether what the person made a call on in that round is as it was. That is the part or, for a
 * concern, the whole plan.
 */
function readsAsIn({ analyses, latest }: Dossier, key: string, round: number): boolean {
  const textIn = (version?: StoredAnalysis | null): string | undefined =>
    version?.body.points.find((point) => point.key === key)?.primary ??
    version?.body.solution.description;
  return textIn(analyses[round - 1]) === textIn(latest);
}

export function isRulingOnPresentText(dossier: Dossier, key: string): boolean {
  const depth = rulingOn(dossier, key)?.depth ?? 0;
  return readsAsIn(dossier, key, dossier.analyses.filter((each) => each.depth < depth).length);
}

export function isClosedOnPresentText(dossier: Dossier, disagreementId: number): boolean {
  const row = dossier.disagreements.find(({ number }) => number === disagreementId);
  const held = dossier.round.context.disagreements.find(({ uid }) => uid === row?.uid);
  return held?.closed ? readsAsIn(dossier, held.key, held.closed.round) : false;
}
