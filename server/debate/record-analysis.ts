import { testimonyOf } from '@/server/problems/alternatives';
import { streamOfProblem } from '@/server/problems/find';
import { checkQuotes } from '@/server/problems/quotes/check-quotes';
import type { CheckedQuote, Quote } from '@/server/problems/quotes/types';
import { dividePlan } from '@/server/reading/plans/divided-text';
import type { Output } from '@/server/store/generated/client';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import { reviewerMeantBy } from './aliases';
import type { Dossier } from './dossier';
import { analysisRecorded, passagePlaced, questionReasked } from './events';
import { promptBehind } from './outputs';
import { waitingQuestions } from './passed-questions';
import { laidOnBoard, pointsOfPlan } from './plans';
import { carryKeys } from './point-keys';
import { checkReadings } from './primarys-readings';
import type { Analysis } from '@/server/reading/proposals/types';
import { identifyQuestions } from './repeated-questions';
import { textOfPoint } from './statements';
import { distinctByWords, sameWords } from './wording';

type CheckedAnalysis = Analysis<CheckedQuote>;

export interface ReadOutput<T> {
  output: Output;
  value: T;
  warnings: string[];
  /** The person mended the JSON first. */
  repaired: boolean;
}

export async function recordAnalysis(
  tx: Transaction,
  dossier: Dossier,
  { output, value, warnings, repaired }: ReadOutput<CheckedAnalysis>,
  { keepsQuestions = false } = {},
): Promise<void> {
  const { readings = [], ...proposed } = value;
  const kept = (keepsQuestions ? waitingQuestions(dossier) : []).map(
    ({ question, assumption }) => ({ question, assumption }),
  );
  proposed.questions = [...proposed.questions, ...kept];
  const fitted = fitToBoard(dossier, proposed);
  const analysis = { ...fitted.analysis, ...asRevisedPlan(dossier, proposed) };
  const prompt = await promptBehind(tx.db, output);
  const read = checkReadings(
    dossier,
    readings,
    analysis.points.map(({ key }) => key),
  );
  const questions = identifyQuestions(dossier, analysis);
  const stream = streamOfProblem(dossier.problem);
  const origin = testimonyOf(output.author);

  await tx.append(analysisRecorded, {
    stream,
    data: {
      ...(await newIdentity(tx.db, 'contribution')),
      consumed: prompt?.consumed ?? [],
      asOf: prompt?.asOf ?? '',
      output: output.uid,
      repaired,
      isPlan: analysis.plan !== undefined,
      questions: questions.map(({ uid }) => uid),
      points: analysis.plan
        ? pointsOfPlan(dossier, analysis)
        : analysis.points.map(({ key, primary, status }) => ({
            key,
            moved: !sameWords(primary, textOfPoint(dossier, key).position),
            claim: status,
          })),
    },
    texts: {
      analysis: JSON.stringify(analysis),
      warnings: JSON.stringify([...warnings, ...fitted.warnings, ...read.warnings]),
    },
    origin,
  });
  for (const { uid } of questions.filter(({ isReasked }) => isReasked))
    await tx.append(questionReasked, { stream, data: { question: uid }, origin });
  // After the analysis, which would otherwise count as having left the new concerns out.
  for (const placement of read.placements)
    await tx.append(passagePlaced, { stream, ...placement, origin });
}

/** The primary's revision of a plan is a plan too. A diff it cannot revise, only go on from. */
function asRevisedPlan(dossier: Dossier, { solution }: CheckedAnalysis): Partial<CheckedAnalysis> {
  const plan = dossier.latest?.body.plan;
  if (!plan || plan.isDiff || !solution.description) return {};

  const revised = laidOnBoard(dossier, { ...plan, ...dividePlan(solution.description) });
  return { ...revised, solution: { ...revised.solution, evidence: solution.evidence } };
}

/** Puts the board's keys and the reviewers' real names in place of what the primary wrote. */
function fitToBoard(
  dossier: Dossier,
  analysis: CheckedAnalysis,
): { analysis: CheckedAnalysis; warnings: string[] } {
  const { context } = dossier.round;
  const board = context.points.map(({ key }) => textOfPoint(dossier, key));
  const keys = carryKeys(
    board,
    analysis.points.map((point) => ({ ...point, position: point.primary })),
  );
  const warnings: string[] = [];

  const points = analysis.points.map((point, index) => {
    const key = keys[index] ?? point.key;
    if (!sameWords(key, point.key)) {
      warnings.push(
        `The point written as ${point.key} is ${key} on the board, where a key never changes its subject.`,
      );
    }
    return { ...point, key };
  });

  const advice = analysis.advice.flatMap((each) => {
    const written = analysis.points.findIndex(({ key }) => sameWords(key, each.point));
    const point = keys[written] ?? board.find(({ key }) => sameWords(key, each.point))?.key;
    const reviewer = reviewerMeantBy(context, each.reviewer);
    if (point && reviewer) return { ...each, point, reviewer };

    warnings.push(
      `Advice on an objection to ${each.point} was left out: it names no known point and reviewer.`,
    );
    return [];
  });

  const questions = distinctByWords(analysis.questions, ({ question }) => question);
  return { analysis: { ...analysis, points, advice, questions }, warnings };
}

export async function withCheckedQuotes(
  workdir: string,
  analysis: Analysis,
): Promise<CheckedAnalysis> {
  const { solution, alternatives, points } = analysis;
  const quotes = [solution, ...alternatives, ...points].flatMap(({ evidence }) => evidence);
  const results = await checkQuotes(workdir, quotes);
  const checks = new Map(quotes.map((quote, index) => [quote, results[index]]));

  const checked = <Owner extends { evidence: Quote[] }>(
    owner: Owner,
  ): Omit<Owner, 'evidence'> & { evidence: CheckedQuote[] } => ({
    ...owner,
    evidence: owner.evidence.flatMap((quote) => checks.get(quote) ?? []),
  });

  return {
    ...analysis,
    solution: checked(solution),
    alternatives: alternatives.map(checked),
    points: points.map(checked),
  };
}
