import { basisOf } from '@/machines/problem/context';
import { refusedIn } from '@/machines/problem/requirements';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { requireUncontested } from '@/server/problems/contested';
import { problemApproved } from '@/server/problems/events';
import { notFound, streamOfProblem } from '@/server/problems/find';
import type { CheckedQuote } from '@/server/problems/quotes/types';
import { requireAsSeen } from '@/server/problems/seen';
import { waiveBuilding } from '@/server/problems/selection';
import { fromJson, type Db } from '@/server/store/db';
import { sha256 } from '@/server/store/hashes';
import { textOf } from '@/server/store/log';
import { newIdentity } from '@/server/store/numbers';
import { writePrepared } from '@/server/store/prepared';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { composeBrief, type Surroundings } from './brief';
import { makeChoice, savedAs, type Choice } from './choice';
import { opposedDecisions, supersedeChosen, type Opposed } from './opposed';
import { looseEndsOf, type LooseEnds } from './loose-ends';
import { newerThanSelectedText } from './newer-than-text';
import { checkingQuotes, quotesBehind, surroundingsOf } from './surroundings';
import { settleTerms, type EarlierApproval, type Terms } from './terms';

export interface Brief {
  brief: string;
  digest: string;
}

export interface ApprovalPreview extends Brief, LooseEnds {
  title: string;
  /** As given, or else as carried over. */
  terms: Terms;
  earlierApproval: EarlierApproval | null;
  /** The standing decisions that it may go against, which approving can supersede. */
  opposed: Opposed[];
  /** Why it is not to be sent on approval: a diff is built, and a plan's waiting author builds it. */
  builtElsewhere: 'diff' | 'waitingAgent' | null;
}

export interface Approving extends Partial<Terms> {
  problemId: number;
  /** Selected first, in the same transaction. Left out, the selection that stands is approved. */
  choice?: Choice;
  /** Ids of standing decisions. Left out, they are those of the same decision's earlier approval. */
  supersede?: string[];
  /** Of the brief that the person was shown. Null for a caller that shows none. */
  digest: string | null;
  /** Terms that are given take the place of the earlier approval's. */
  seen?: { earlierApproval?: string | null };
}

/** The exact brief that approving would freeze, and what the person should know first. */
export async function previewApproval(
  caller: Caller,
  { problemId, choice, supersede, ...given }: Omit<Approving, 'digest' | 'seen'>,
  whereElseBuilt: (db: Rows, dossier: Dossier) => Promise<ApprovalPreview['builtElsewhere']>,
): Promise<ApprovalPreview> {
  const { dossier, overtaken, opposed, terms, addendaText, earlier, builtElsewhere } =
    await readAsChosen(caller, { problemId, choice }, async (db) => {
      const dossier = await loadDossier(db, problemId);
      await requireUncontested(db, dossier.problem);
      const overtaken = await newerThanSelectedText(db, dossier);
      const settled = await settleTerms(db, dossier, given);
      const opposed = await opposedDecisions(db, dossier, { supersede, earlier: settled.earlier });
      const builtElsewhere = await whereElseBuilt(db, dossier);
      return { dossier, overtaken, opposed, builtElsewhere, ...settled };
    });
  const surroundings = await surroundingsOf(caller.project, quotesBehind(dossier));

  return {
    ...briefFor(dossier, terms.note, addendaText, surroundings),
    ...looseEndsOf(dossier, surroundings.quotes, overtaken),
    title: dossier.selected?.title ?? '',
    terms,
    earlierApproval: earlier,
    opposed,
    builtElsewhere,
  };
}

/** Reads the ledger as it would be with the choice made, and keeps nothing. */
function readAsChosen<T>(
  { store, origin }: Caller,
  { problemId, choice }: Pick<Approving, 'problemId' | 'choice'>,
  read: (db: Db) => Promise<T>,
): Promise<T> {
  if (!choice) return store.read(read);
  return store.rehearse(origin, async (tx) => {
    await makeChoice(tx, problemId, choice);
    return read(tx.db);
  });
}

interface Approved {
  approvalId: number;
  digest: string;
}

export function approve(caller: Caller, { choice, ...approving }: Approving): Promise<Approved> {
  const { problemId } = approving;
  const quotes = checkingQuotes(caller, async (rows) => {
    const dossier = await loadDossier(rows, problemId);
    return quotesBehind(choice ? { ...dossier, selected: savedAs(dossier, choice) } : dossier);
  });

  return writePrepared(caller, quotes, async (tx, checked) => {
    if (choice) await makeChoice(tx, problemId, choice);
    return recordApproval(tx, checked, approving);
  });
}

export async function recordApproval(
  tx: Transaction,
  surroundings: Surroundings,
  { problemId, digest: shown, seen, supersede, ...given }: Omit<Approving, 'choice'>,
): Promise<Approved> {
  const dossier = await loadDossier(tx.db, problemId);
  await requireUncontested(tx.rows, dossier.problem);
  const { terms, addendaText, earlier } = await settleTerms(tx.db, dossier, given);
  requireAsSeen('The earlier approval', seen?.earlierApproval, earlier?.eventId ?? null);
  const { note, nothingToBuild } = terms;
  const { brief, digest } = briefFor(dossier, note, addendaText, surroundings);
  const { context } = dossier.state;
  const identity = await newIdentity(tx.db, 'approval');

  await tx.append(problemApproved, {
    stream: streamOfProblem(dossier.problem),
    data: { ...identity, selection: context.selection?.uid ?? '', basis: basisOf(context) },
    texts: { brief, note, quotes: JSON.stringify(surroundings.quotes) },
  });

  // After the chart has had its say, so that its reason comes first. Throwing undoes the event.
  if (shown !== null && digest !== shown) {
    throw new LedgerError(
      'stale',
      'The brief has changed since it was shown.',
      'Read it again, then approve.',
    );
  }
  await supersedeChosen(tx, dossier.problem, { supersede, earlier });
  if (nothingToBuild) await waiveBuilding(tx, { problemId });
  return { approvalId: identity.number, digest };
}

/** A brief as it was frozen, with its evidence as checked at that moment. */
export async function frozenBrief(
  db: Db,
  approvalId: number,
): Promise<Brief & { quotes: CheckedQuote[] }> {
  const approval = await db.approval.findUnique({ where: { number: approvalId } });
  if (!approval) throw notFound('approval', approvalId);

  return {
    brief: await textOf(db, approval.eventId, 'brief'),
    digest: approval.digest,
    quotes: fromJson(await textOf(db, approval.eventId, 'quotes')),
  };
}

export function briefFor(
  dossier: Dossier,
  note: string,
  addenda: string,
  surroundings: Surroundings,
): Brief {
  if (!dossier.selected) {
    const { reason, fix } = refusedIn[dossier.state.value];
    throw new LedgerError('refused', reason, fix);
  }
  const brief = composeBrief(dossier, dossier.selected, note, surroundings) + addenda;
  return { brief, digest: sha256(brief) };
}
