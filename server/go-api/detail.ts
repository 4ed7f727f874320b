import { shownState } from '@/machines/problem/shown-state';
import { problemTags, type ProblemStatus } from '@/machines/problem/chart';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import type { Caller } from '@/server/problems/caller';
import { contestedUids } from '@/server/problems/contested';
import type { Db } from '@/server/store/db';
import { goRowsFrom } from '@/server/transfer/go/rows/problem-rows';
import { loadRowSource } from '@/server/transfer/go/rows/source';
import { goStatus, type GoStatus } from '@/server/transfer/go/rows/status';
import type { GoRow } from '@/server/transfer/go/tables';
import { shownStatus } from './conflict';
import { goCost, type GoCost } from './cost';
import { nextHandoffs, type GoHandoff } from './handoff';
import { goRunner } from './reply';
import { withSessions } from './sessions';
import { goSummary, type GoSummary } from './summary';

interface GoApprovalChange {
  approved_alternative_id: number;
  latest_alternative_id: number;
  title_changed: boolean;
  description_changed: boolean;
}

export interface GoDetail {
  problem: GoRow<'problems'>;
  status: GoStatus;
  state: ProblemStatus;
  ancestors: { id: number; title: string; context: string }[];
  children: GoSummary[];
  alternatives: (GoRow<'alternatives'> & { evidence: GoRow<'evidence'>[] })[];
  general_evidence: GoRow<'evidence'>[];
  contributions: GoRow<'contributions'>[];
  disagreements: GoRow<'disagreements'>[];
  selection: GoRow<'selections'> | null;
  /** Null once it is stale. */
  approval: GoRow<'approvals'> | null;
  approval_change?: GoApprovalChange;
  events: GoRow<'events'>[];
  handoffs?: GoHandoff[];
  cost?: GoCost;
}

export async function goDetail(caller: Caller, problemId: number): Promise<GoDetail> {
  const { dossier, detail } = await caller.store.read(async (db) => {
    const dossier = await loadDossier(db, problemId);
    return { dossier, detail: await recorded(db, dossier) };
  });

  const handoffs = await nextHandoffs(caller, dossier);
  return { ...detail, handoffs: handoffs.length > 0 ? handoffs : undefined };
}

async function recorded(db: Db, dossier: Dossier): Promise<GoDetail> {
  const { problem, state, ancestors, selection, approval } = dossier;
  const source = await loadRowSource(db, dossier);
  const rows = goRowsFrom({ ...source, runs: await withSessions(db, source.runs) });
  const standing = rows.approvals.find(({ id }) => id === approval?.number);
  const inConflict = await contestedUids(db);
  const contested = inConflict.has(problem.uid);
  const isApproved = problemTags.has(state.value, 'decided') && !contested;

  const evidenceOn = (alternativeId: number | null): GoRow<'evidence'>[] =>
    rows.evidence.filter(({ alternative_id }) => alternative_id === alternativeId);

  return {
    problem: rows.problems[0] as GoRow<'problems'>,
    status: shownStatus(goStatus(state), contested),
    state: shownState({ state: state.value, contested }),
    ancestors: ancestors.map(({ number: id, title, context }) => ({ id, title, context })),
    children: await childrenOf(db, dossier, inConflict),
    alternatives: rows.alternatives.map((row) => ({ ...row, evidence: evidenceOn(row.id) })),
    general_evidence: evidenceOn(null),
    contributions: await withRunners(db, dossier, rows.contributions),
    disagreements: rows.disagreements,
    selection: rows.selections.find(({ id }) => id === selection?.number) ?? null,
    approval: (isApproved && standing) || null,
    approval_change: isApproved ? approvalChange(dossier) : undefined,
    events: rows.events,
    cost: (await goCost(db, problem)) ?? undefined,
  };
}

async function childrenOf(
  db: Db,
  { problem, children }: Dossier,
  inConflict: Set<string>,
): Promise<GoSummary[]> {
  const summaries: GoSummary[] = [];
  for (const child of children) {
    const state = child.state as ProblemStatus;
    const listed = { ...child, id: child.number, parentId: problem.number, state };
    summaries.push(await goSummary(db, { ...listed, contested: inConflict.has(child.uid) }));
  }
  return summaries;
}

/** The rows are made for export, which leaves out what a runner's `meta` says about this machine. */
async function withRunners(
  db: Db,
  { replies }: Dossier,
  contributions: GoRow<'contributions'>[],
): Promise<GoRow<'contributions'>[]> {
  const runners = new Map<number, object | null>();
  for (const { number, runUid, receipt } of replies) {
    if (runUid) runners.set(number, await goRunner(db, runUid, receipt));
  }

  return contributions.map((row) => {
    const runner = runners.get(row.id);
    if (!runner) return row;

    const { parsed } = JSON.parse(row.meta ?? '{}') as { parsed?: unknown };
    return { ...row, meta: JSON.stringify({ ...runner, parsed }) };
  });
}

function approvalChange({ state, selected, alternatives }: Dossier): GoApprovalChange | undefined {
  const newer = alternatives.find(({ uid }) => uid === state.context.approval?.newerFinal);
  if (!selected || !newer) return undefined;

  return {
    approved_alternative_id: selected.number,
    latest_alternative_id: newer.number,
    title_changed: newer.title !== selected.title,
    description_changed: newer.description !== selected.description,
  };
}
