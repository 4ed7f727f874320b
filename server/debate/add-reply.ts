import { pointsToAsk } from '@/machines/round/board';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { limits } from '@/server/limits';
import { testimonyOf } from '@/server/problems/alternatives';
import { streamOfProblem } from '@/server/problems/find';
import { checkQuotes } from '@/server/problems/quotes/check-quotes';
import { fromJson } from '@/server/store/db';
import { textOf } from '@/server/store/log';
import { newIdentity } from '@/server/store/numbers';
import type { Preparation } from '@/server/store/prepared';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { keysForConcerns } from './concerns';
import { loadDossier, type Dossier, type StoredReceipt } from './dossier';
import { replyAdded } from './events';
import { findReviewer } from './panel';
import { readReply } from '@/server/reading/replies/read-reply';
import type { Receipt } from '@/server/reading/replies/receipt';
import { warningsOnRun, type RunFacts } from './run-warnings';
import { requireNotAuthor } from './stand-in';
import { warningsOnReply } from './unclear';
import { sameWords } from './wording';

export interface NewReply {
  problemId: number;
  reviewer: string;
  body: string;
  /** Set when a runner wrote it. */
  run?: RunFacts & { uid: string };
  meta?: StoredReceipt['meta'];
  /** The uid of the sending whose work it reviews. */
  sending?: string;
}

/** What a reply is read against. */
interface Basis {
  reviewer: string;
  analysis: string | null;
  keys: string[];
  asked: string[];
}

export interface PreparedReply extends NewReply, Basis {
  read: Receipt;
  quotes: StoredReceipt['quotes'];
}

/** Reads a reply and checks its quotes. A runner's handoff is not on record yet, so it is `shown`. */
export function replyPreparation(
  settings: Settings,
  reply: NewReply,
  shown?: Pick<Basis, 'analysis' | 'asked'>,
): Preparation<PreparedReply, Basis> {
  if (!reply.body.trim()) {
    throw new LedgerError(
      'invalid_input',
      'The reply is blank.',
      'Copy the reviewer’s answer and paste it again.',
    );
  }

  return {
    async basis(rows) {
      const dossier = await loadDossier(rows, reply.problemId);
      const { context } = dossier.round;
      const reviewer = findReviewer(settings, context, reply.reviewer) ?? reply.reviewer;
      const seen = shown ?? lastShownTo(dossier, reviewer);
      if (seen.analysis) requireNotAuthor(dossier, settings, reviewer, seen.analysis);
      return {
        ...seen,
        reviewer,
        // A review of the work cannot reopen the points of the decision.
        keys: shown && reply.sending ? shown.asked : context.points.map(({ key }) => key),
      };
    },
    async prepare(basis) {
      const read = readReply(reply.body, basis);
      return { ...reply, ...basis, read, quotes: await checkQuotes(settings.workdir, read.quotes) };
    },
  };
}

/** Stores a reply word for word, with a receipt of what could be read from it. */
export async function addReply(
  tx: Transaction,
  { problemId, reviewer, body, run, meta, sending, analysis, asked, read, quotes }: PreparedReply,
): Promise<{ replyId: number; receipt: StoredReceipt }> {
  const dossier = await loadDossier(tx.rows, problemId);
  const receipt: StoredReceipt = {
    ...read,
    quotes,
    newPoints: keysForConcerns(dossier, read.newPoints, { onWork: Boolean(sending) }),
    truncated: run?.truncated,
    withoutSight: run?.withoutSight ?? undefined,
    meta,
    warnings: [
      ...warningsOnRun(run, limits.runnerReplyBytes),
      ...(meta?.truncated === true ? ['Its sender says that the reply was truncated.'] : []),
      ...read.warnings,
      ...(await duplicateWarning(tx.rows, dossier, body)),
      ...(sending ? [] : outdatedWarning(dossier, analysis)),
    ],
  };

  const identity = await newIdentity(tx.db, 'contribution');
  await tx.append(replyAdded, {
    stream: streamOfProblem(dossier.problem),
    data: {
      ...identity,
      reviewer,
      analysis,
      sending: sending ?? null,
      run: run?.uid ?? null,
      stances: receipt.stances.map(({ key, stance }) => ({ key, stance })),
      raised: [...new Set(receipt.newPoints.map(({ key }) => key))],
      unclear: receipt.unclear.map(({ key }) => key),
      hasVerdict: hasVerdict(read, asked),
      badQuotes: receipt.quotes.filter(({ check }) => check.result === 'notFound').length,
    },
    texts: { body, receipt: JSON.stringify(receipt) },
    origin: testimonyOf(reviewer),
  });
  return {
    replyId: identity.number,
    receipt: { ...receipt, warnings: warningsOnReply(receipt, receipt) },
  };
}

/** A reply speaks to the analysis that its reviewer was shown, which may not be the latest. */
function lastShownTo(dossier: Dossier, reviewer: string): Pick<Basis, 'analysis' | 'asked'> {
  const handoff = dossier.handoffs.findLast((each) => each.reviewer === reviewer);
  if (handoff) return { analysis: handoff.analysisUid, asked: fromJson(handoff.asked) };

  const asked = pointsToAsk(dossier.round.context, reviewer).map(({ key }) => key);
  return { analysis: dossier.latest?.uid ?? null, asked };
}

/** Chatter or an error message is no review. With nothing asked, anything that was read will do. */
function hasVerdict({ stances, newPoints, unclear }: Receipt, asked: string[]): boolean {
  const speaksOfPoints = stances.length + newPoints.length > 0 || unclear.some(({ key }) => key);
  return speaksOfPoints || asked.length + unclear.length === 0;
}

async function duplicateWarning(db: Rows, { replies }: Dossier, body: string): Promise<string[]> {
  const bytes = Buffer.byteLength(body);
  const ofLikeSize = replies.filter((reply) => Math.abs(reply.bytes - bytes) <= 16 + bytes / 10);

  for (const { eventId, number, reviewer } of ofLikeSize.slice(-10).toReversed()) {
    if (sameWords(await textOf(db, eventId, 'body'), body)) {
      return [`This is the same text as reply #${number} from ${reviewer}.`];
    }
  }
  return [];
}

function outdatedWarning({ analyses, latest }: Dossier, analysisUid: string | null): string[] {
  const round = analyses.find(({ uid }) => uid === analysisUid)?.round;
  if (!latest || round === latest.round) return [];
  return [
    `This reviewer was last sent round ${round}, so its agreement counts only for positions that have not changed since.`,
  ];
}
