import type { Project } from '@/server/config/project';
import type { Rows } from '@/server/store/rows';
import { detailOf } from '../detail';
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
  decisions: Reason[];
  /** How many there are, of which `decisions` are the nearest. */
  total: number;
}

/** Why a file, a folder or `file:line` is as it is. */
export async function whyOf(
  db: Rows,
  project: Project,
  { place, limit }: { place: string; limit: number },
): Promise<Why> {
  const { path: typed, line } = placeIn(place);
  const path = requirePathIn(codeFolderOf(project), typed) || '.';
  const found = await governingDecisions(db, project, [{ path, line }]);
  const decisions = await reasonsOf(db, found.slice(0, limit));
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
