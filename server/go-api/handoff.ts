import { reviewersOf } from '@/server/agents/setup/participants';
import { readSettings, type Settings } from '@/server/config/settings';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { reviewerViews, type HandoffState } from '@/server/debate/views/reviewers';
import { copyHandoff, nextHandoff, peekHandoff, type HandoffView } from '@/server/rounds/handoff';
import { standingInDebate } from '@/server/prompts/standing/compose';
import type { Caller } from '@/server/problems/caller';

export interface GoHandoff {
  to: string;
  /** Before this handoff was recorded. */
  state: HandoffState;
  mode: string;
  analysis_id: number;
  text: string;
  has_code: boolean;
}

export async function goHandoff(
  caller: Caller,
  { to, peek, ...request }: { problemId: number; to: string; peek: boolean; full?: boolean },
): Promise<GoHandoff> {
  const view = await (peek ? peekHandoff : copyHandoff)(caller, { ...request, reviewer: to });
  const dossier = await caller.store.readRows((db) => loadDossier(db, request.problemId));
  return translate(readSettings(caller.project), dossier, view);
}

/** What each of the problem's reviewers would be given next. Empty until there is an analysis. */
export async function nextHandoffs(caller: Caller, dossier: Dossier): Promise<GoHandoff[]> {
  if (!dossier.latest) return [];

  const settings = readSettings(caller.project);
  const panel = reviewerViews(dossier, settings).filter((each) => each.onPanel);
  if (panel.length === 0) return [];

  const next = await caller.store.readRows(async (db) => {
    const standing = await standingInDebate(db, caller.project, dossier);
    return Promise.all(
      panel.map(({ name }) => nextHandoff(db, dossier, settings, { reviewer: name }, { standing })),
    );
  });
  return next.map(({ view }) => translate(settings, dossier, view));
}

function translate(settings: Settings, { latest }: Dossier, view: HandoffView): GoHandoff {
  const { reviewer: to, state, mode, text } = view;
  const setup = reviewersOf(settings).find(({ name }) => name === to);
  return { to, state, mode, analysis_id: latest?.number ?? 0, text, has_code: !!setup?.hasCode };
}
