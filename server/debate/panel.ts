import { randomUUID } from 'node:crypto';
import type { RoundContext } from '@/machines/round/context';
import { reviewersOf } from '@/server/agents/setup/participants';
import { sameName } from '@/server/config/reviewer-names';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import { loadDossier, roundStateOf } from './dossier';
import { pointQueried, reviewersChosen, reviewerSkipped } from './events';
import { requireNotAuthor } from './stand-in';
import { keyMeantBy } from './statements';

/** Brings a problem's reviewers into line with the settings, unless the person has chosen them. */
export async function followSettings(
  tx: RowsTransaction,
  settings: Settings,
  problemId: number,
): Promise<void> {
  const problem = await requireProblem(tx.rows, problemId);
  const { context } = await roundStateOf(tx.rows, problem);
  const configured = reviewersOf(settings).map(({ name }) => name);
  const panel = context.reviewers.filter(({ onPanel }) => onPanel).map(({ name }) => name);
  if (context.panelIsPinned || panel.toSorted().join('\n') === configured.toSorted().join('\n'))
    return;

  await tx.append(reviewersChosen, {
    stream: streamOfProblem(problem),
    data: { reviewers: configured, pinned: false },
    origin: { actor: 'dlg', authority: 'dlg' },
  });
}

/** Null goes back to whoever the settings name. */
export async function chooseReviewers(
  tx: Transaction,
  settings: Settings,
  { problemId, reviewers }: { problemId: number; reviewers: string[] | null },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  const { context } = await roundStateOf(tx.db, problem);
  const names =
    reviewers?.map((name) => requireReviewer(settings, context, name)) ??
    reviewersOf(settings).map(({ name }) => name);

  await tx.append(reviewersChosen, {
    stream: streamOfProblem(problem),
    data: { reviewers: names, pinned: reviewers !== null },
  });
}

/** Goes on without this reviewer for the present round. Its silence is not agreement. */
export async function skipReviewer(
  tx: Transaction,
  settings: Settings,
  { problemId, reviewer }: { problemId: number; reviewer: string },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  const { context } = await roundStateOf(tx.db, problem);
  await tx.append(reviewerSkipped, {
    stream: streamOfProblem(problem),
    data: { reviewer: requireReviewer(settings, context, reviewer) },
  });
}

/** The question goes out with that participant's next handoff or prompt, and to no one else. */
export async function queryPoint(
  tx: Transaction,
  settings: Settings,
  input: { problemId: number; key: string; reviewer: string | null; question: string },
): Promise<void> {
  const dossier = await loadDossier(tx.rows, input.problemId);
  const { problem, round } = dossier;
  const reviewer = input.reviewer && requireReviewer(settings, round.context, input.reviewer);
  if (reviewer) requireNotAuthor(dossier, settings, reviewer);

  await tx.append(pointQueried, {
    stream: streamOfProblem(problem),
    data: { uid: randomUUID(), key: keyMeantBy({ round }, input.key), reviewer },
    texts: { body: input.question },
  });
}

/** The established spelling of a reviewer's name, if it has one. */
export function findReviewer(
  settings: Settings,
  context: RoundContext,
  typed: string,
): string | undefined {
  return knownNames(settings, context).find((name) => sameName(name, typed));
}

export function requireReviewer(settings: Settings, context: RoundContext, typed: string): string {
  const name = findReviewer(settings, context, typed);
  if (name) return name;

  const known = knownNames(settings, context);
  const choices = known.length > 0 ? `Choose ${known.join(' or ')}, or add` : 'Add';
  throw new LedgerError(
    'not_found',
    `There is no reviewer named ${typed}.`,
    `${choices} one under Agents, or with \`dlg config set-secondaries\`.`,
  );
}

export function knownNames(settings: Settings, context: RoundContext): string[] {
  return [...new Set([...context.reviewers, ...reviewersOf(settings)].map(({ name }) => name))];
}
