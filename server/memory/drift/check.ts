import path from 'node:path';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import { codeFolderOf } from '../governed/code-folder';
import { firstGovernedAt, movesSince } from '../governed/moves/history';
import { describeAbsence } from './absence';
import { isShallow } from './branch';
import { driftAccepted } from './events';
import { judge, type Judgement } from './judge';
import { PresentCode } from './present-code';
import { acceptedKeys, standingDecisions, type Watched } from './standing';

type DriftedDecision = Watched & Pick<Judgement, 'quotes' | 'work'>;

export interface DriftReport {
  drifted: DriftedDecision[];
  /** Decisions with code that this branch never had, which is no drift. */
  elsewhere: Watched[];
  /** Standing decisions that built or quote code, their quotes, and the files that they changed. */
  decisions: number;
  quotes: number;
  files: number;
  /** Quotes and files that are gone without that being drift. */
  removedByImplementation: number;
  accepted: number;
  /** Files that are there but cannot be read as text, or may have a removed line back. They count neither way. */
  unchecked: string[];
  /** Something drifted in a shallow clone, which may not tell lost code from code that it never had. */
  lacksHistory: boolean;
}

type Checker = Pick<Caller, 'project' | 'store'>;

/** Of the tree that the caller is in. */
export async function checkDrift(checker: Checker): Promise<DriftReport> {
  return (await check(checker)).report;
}

/** `gone` also has the quotes whose going is no drift, so that none is shown as verified. */
export async function driftOf(
  checker: Checker,
  { problemId }: { problemId: number },
): Promise<{ drifted: DriftedDecision | null; gone: Judgement['gone']; absence: string | null }> {
  const { report, gone } = await check(checker, [problemId]);
  return { drifted: report.drifted[0] ?? null, gone, absence: describeAbsence(report, problemId) };
}

/** Of these problems only. */
export async function driftAmong(checker: Checker, problemIds: number[]): Promise<DriftReport> {
  return (await check(checker, problemIds)).report;
}

async function check(
  { project, store }: Checker,
  only?: number[],
): Promise<{ report: DriftReport; gone: Judgement['gone']; judgements: Judgement[] }> {
  const folder = codeFolderOf(project);
  const decisions = await store.readRows((db) => standingDecisions(db, only));
  const accepted = await store.readRows(acceptedKeys);
  const since = decisions.length > 0 ? await store.readRows(firstGovernedAt) : null;
  const moves = await movesSince(project, folder, since);
  const mainFolder = path.join(project.root, path.relative(project.tree, folder));
  const code = new PresentCode({ folder, moves }, mainFolder);

  const drifted: DriftedDecision[] = [];
  const elsewhere: Watched[] = [];
  const judgements: Judgement[] = [];
  for (const decision of decisions) {
    const judgement = await judge(code, decision, accepted);
    judgements.push(judgement);

    const { problemId, problemTitle, title, approvedAt } = decision;
    const { quotes, work } = judgement;
    if (quotes.length + work.length > 0)
      drifted.push({ problemId, problemTitle, title, approvedAt, quotes, work });
    else if (judgement.isElsewhere) elsewhere.push({ problemId, problemTitle, title, approvedAt });
  }

  const gone = judgements.flatMap((judgement) => judgement.gone);
  const report = {
    drifted,
    elsewhere,
    decisions: decisions.length,
    quotes: decisions.flatMap(({ quotes }) => quotes).length,
    files: decisions.flatMap(({ work }) => work).length,
    removedByImplementation: gone.filter(({ byImplementation }) => byImplementation).length,
    accepted: judgements.reduce((sum, judgement) => sum + judgement.accepted, 0),
    unchecked: [...code.unchecked],
    lacksHistory: drifted.length > 0 && (await isShallow(folder)),
  };
  return { report, gone, judgements };
}

/** Records that a decision stands without the code that was shown. The rest can still drift. */
export async function acceptDrift(
  caller: Caller,
  { problemId, keys, note }: { problemId: number; keys: string[]; note: string },
): Promise<{ accepted: number }> {
  const [judged] = (await check(caller, [problemId])).judgements;
  const lost = judged ? [...judged.quotes, ...judged.work] : [];
  const shown = lost.map(({ key }) => key).filter((key) => keys.includes(key));
  const quotes = shown.flatMap((key) => judged?.lineKeys.get(key) ?? key);

  return caller.store.write(caller.origin, async (tx) => {
    const stream = streamOfProblem(await requireProblem(tx.db, problemId));
    if (quotes.length === 0) {
      const cause = `Problem #${problemId} has no such drift to accept.`;
      throw new LedgerError('stale', cause, 'Check again.');
    }

    await tx.append(driftAccepted, { stream, data: { quotes }, texts: { note } });
    return { accepted: shown.length };
  });
}
