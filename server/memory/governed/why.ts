import type { Caller } from '@/server/problems/caller';
import type { Rows } from '@/server/store/rows';
import { detailOf } from '../detail';
import { describeAbsence } from '../drift/absence';
import { summariser } from '../find';
import type { RecordDetail, RecordSummary } from '../types';
import { codeFolderOf, requirePathIn } from './code-folder';
import { gistOf } from './gist';
import { governingDecisions, type Governing } from './governing';
import { placeIn } from './patterns';
import { describeGoverning } from './wording';

type Told = 'description' | 'rationale' | 'constraints' | 'rejected' | 'dissent' | 'revisitedIn';

export interface Reason extends RecordSummary, Pick<RecordDetail, Told> {
  governs: Omit<Governing, 'record'>;
  /** `governs` in words. */
  how: string;
  gist: ReturnType<typeof gistOf>;
}

export interface Why {
  /** From the working directory, which is itself `.`. */
  path: string;
  line: number | null;
  /** `absence` says so if a decision's code is not in this tree. It ends the gist too. */
  decisions: (Reason & { absence: string | null })[];
  /** How many there are, of which `decisions` are the nearest. */
  total: number;
}

/** Why a file, a folder or `file:line` is as it is. */
export async function whyOf(
  { project, store }: Pick<Caller, 'project' | 'store'>,
  { place, limit }: { place: string; limit: number },
): Promise<Why> {
  const { path: typed, line } = placeIn(place);
  const path = requirePathIn(codeFolderOf(project), typed) || '.';
  const found = await store.readRows((db) => governingDecisions(db, project, [{ path, line }]));
  const reasons = await store.readRows((db) => reasonsOf(db, found.slice(0, limit)));

  // Loaded late, because the hook shares this file and never checks for drift.
  const { driftAmong } = await import('../drift/check');
  const report = await driftAmong(
    { project, store },
    reasons.flatMap(({ problemId }) => problemId ?? []),
  );
  const decisions = reasons.map((reason) => {
    const absence = describeAbsence(report, reason.problemId);
    const gist = absence ? [...reason.gist, { name: 'now', text: absence }] : reason.gist;
    return { ...reason, absence, gist };
  });
  return { path, line: line ?? null, decisions, total: found.length };
}

export async function reasonsOf(db: Rows, found: Governing[]): Promise<Reason[]> {
  const summarise = await summariser(db);
  const reasons: Reason[] = [];
  for (const { record, ...governs } of found) {
    const detail = await detailOf(db, record);
    const { description, rationale, constraints, rejected, dissent, revisitedIn } = detail;
    const told = { description, rationale, constraints, rejected, dissent, revisitedIn };
    reasons.push({
      ...summarise(record),
      ...told,
      governs,
      how: describeGoverning(governs),
      gist: gistOf(detail),
    });
  }
  return reasons;
}
