import { statusOfQuestion, type QuestionStatus } from '@/machines/round/board';
import { roundChart, type RoundState } from '@/machines/round/chart';
import type { Place, Severity, Stance } from '@/machines/stance';
import { LedgerError } from '@/server/errors';
import { notFound, problemOf, requireProblem, streamOfProblem } from '@/server/problems/find';
import type { CheckedQuote, QuoteCheck } from '@/server/problems/quotes/types';
import { loadRecord, OLDEST_FIRST, type ProblemRecord } from '@/server/problems/record';
import { fromJson } from '@/server/store/db';
import type * as rows from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { loadState } from '@/server/store/snapshots';
import type { Analysis } from '@/server/reading/proposals/types';
import type { ReadQuote, Receipt } from '@/server/reading/replies/receipt';

export interface StoredAnalysis extends Omit<
  rows.Analysis,
  'body' | 'warnings' | 'questions' | 'moved'
> {
  body: Analysis<CheckedQuote>;
  warnings: string[];
  questions: string[];
  moved: string[];
}

export interface Question {
  uid: string;
  question: string;
  assumption: string;
  status: QuestionStatus;
}

export interface StoredReceipt extends Omit<Receipt, 'quotes' | 'newPoints'> {
  quotes: (ReadQuote & { check: QuoteCheck })[];
  newPoints: (Receipt['newPoints'][number] & { key: string })[];
  /** Why its runner could read none of the code, if it tried and could not. */
  withoutSight?: string;
  /** Its runner wrote more than the limit. */
  truncated?: boolean;
  /** Whatever its sender said about it, unchecked. */
  meta?: Record<string, unknown>;
}

export interface Correction {
  key: string;
  stance: Stance | null;
}

export interface StoredReply extends Omit<rows.Reply, 'receipt' | 'corrections'> {
  receipt: StoredReceipt;
  corrections: Correction[];
}

export interface StoredPlacement extends Omit<rows.Placement, 'place' | 'severity' | 'byPerson'> {
  place: Place;
  severity: Severity | null;
  placedBy: 'person' | 'primary';
}

/** Everything known about one problem, short of the long raw texts. Lists are oldest first. */
export interface Dossier extends ProblemRecord {
  round: RoundState;
  analyses: StoredAnalysis[];
  latest: StoredAnalysis | null;
  /** Only the latest answer to each question. */
  answers: rows.Answer[];
  passedQuestions: rows.PassedQuestion[];
  rulings: rows.Ruling[];
  queries: rows.Query[];
  planComments: rows.PlanComment[];
  handoffs: rows.Handoff[];
  replies: StoredReply[];
  /** They count for nothing, and can still be read. */
  withdrawnReplies: StoredReply[];
  placements: StoredPlacement[];
  disagreements: rows.Disagreement[];
}

export async function loadDossier(db: Rows, problemId: number): Promise<Dossier> {
  const problem = await requireProblem(db, problemId);
  const where = { problemUid: problem.uid };
  const own = { where, orderBy: OLDEST_FIRST };

  const analyses = (await db.analysis.findMany(own)).map(toStoredAnalysis);
  const answers = await db.answer.findMany({ ...own, where: { ...where, withdrawn: false } });
  const replies = (await db.reply.findMany(own)).map(toStoredReply);
  const byEvent = { where, orderBy: [{ depth: 'asc' as const }, { eventId: 'asc' as const }] };

  return {
    ...(await loadRecord(db, problem)),
    round: await roundStateOf(db, problem),
    analyses,
    latest: analyses.at(-1) ?? null,
    answers: [...new Map(answers.map((answer) => [answer.questionUid, answer])).values()],
    passedQuestions: await db.passedQuestion.findMany(byEvent),
    rulings: await db.ruling.findMany(own),
    queries: await db.query.findMany(own),
    planComments: analyses.some(({ body }) => body.plan) ? await db.planComment.findMany(own) : [],
    handoffs: await db.handoff.findMany(own),
    replies: replies.filter(({ withdrawn }) => !withdrawn),
    withdrawnReplies: replies.filter(({ withdrawn }) => withdrawn),
    placements: (await db.placement.findMany(byEvent))
      .filter(({ undone }) => !undone)
      .map(toStoredPlacement),
    disagreements: await db.disagreement.findMany({ where, orderBy: { number: 'asc' } }),
  };
}

/** One reply, withdrawn or not, with the dossier of its problem. */
export async function loadReply(
  db: Rows,
  replyId: number,
): Promise<{ dossier: Dossier; reply: StoredReply }> {
  const row = await db.reply.findUnique({ where: { number: replyId } });
  if (!row) throw notFound('reply', replyId);

  const dossier = await loadDossier(db, (await problemOf(db, row)).number);
  return { dossier, reply: toStoredReply(row) };
}

/** For an action on the analysis that its caller has read. */
export function requireLatestAnalysis(
  { problem, latest }: Dossier,
  analysisId: number,
): StoredAnalysis {
  if (latest?.number === analysisId) return latest;

  throw new LedgerError(
    'stale',
    `#${analysisId} is not the latest analysis of problem #${problem.number}.`,
    latest ? `Read analysis #${latest.number}, and use its id.` : 'Analyse the problem first.',
  );
}

export function questionsOf({ round }: Dossier, analysis: StoredAnalysis | null): Question[] {
  return (analysis?.body.questions ?? []).map((asked, index) => {
    const uid = analysis?.questions[index] ?? '';
    return { ...asked, uid, status: statusOfQuestion(round.context, uid) };
  });
}

/** The one that stands. */
export function rulingOn({ round, rulings }: Dossier, key: string): rows.Ruling | undefined {
  const point = round.context.points.find((each) => each.key === key);
  return rulings.find(({ uid }) => uid === point?.ruling);
}

export function roundStateOf(db: Rows, problem: { uid: string }): Promise<RoundState> {
  return loadState(db, roundChart, streamOfProblem(problem));
}

function toStoredAnalysis(row: rows.Analysis): StoredAnalysis {
  return {
    ...row,
    body: fromJson(row.body),
    warnings: fromJson(row.warnings),
    questions: fromJson(row.questions),
    moved: fromJson(row.moved),
  };
}

function toStoredReply(row: rows.Reply): StoredReply {
  // A receipt of format 2 has no marks, and gives the place of an unclear point without its words.
  const { marks = [], unclear = [], ...rest } = fromJson<Partial<StoredReceipt>>(row.receipt);
  const receipt = {
    ...rest,
    marks,
    unclear: unclear.map((passage) => ({ ...passage, text: passage.text ?? '' })),
  } as StoredReceipt;
  return { ...row, receipt, corrections: fromJson(row.corrections) };
}

function toStoredPlacement({ byPerson, ...row }: rows.Placement): StoredPlacement {
  return { ...row, placedBy: byPerson ? 'person' : 'primary' } as StoredPlacement;
}
