import type { ProcessIdentity } from '@/server/agents/types';
import { readSettings } from '@/server/config/settings';
import { loadDossier, type Dossier, type StoredAnalysis } from '@/server/debate/dossier';
import {
  planApprovalReported,
  planHeld,
  planSentBack,
  type PlanningAgent,
} from '@/server/debate/events';
import { planWithText } from '@/server/debate/plans';
import { testimonyOf } from '@/server/problems/alternatives';
import type { Caller } from '@/server/problems/caller';
import { streamOfProblem } from '@/server/problems/find';
import approvedTask from '@/server/prompts/author/approved.md?raw';
import sentBackTask from '@/server/prompts/author/sent-back.md?raw';
import { paragraphs } from '@/server/prompts/text';
import { asPlanText } from '@/server/reading/plans/divided-text';
import { textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { approvalOf } from './approved-plan';
import { putOnBoard } from './challenge';
import { exchangesOn, lastExchange } from './exchanges';
import { feedbackOn, objectionsForAuthor } from './for-author';
import { isOver, lastFrom } from './lineage';
import { inTheWayOf } from './objections';
import { reportFrom } from './report';
import { sourceOfSession, subjectOf } from './subject';

/** What a hook tells the agent whose plan it holds. `pass` leaves it to that CLI's own dialog. */
export type HookAnswer =
  { action: 'approve' | 'pass' | 'wait' } | { action: 'sendBack'; text: string };

interface OnPlan {
  problemId: number;
  plan: string;
}

/** Models that argue without end cost money, and the person is waiting. */
const MOST_TIMES_SENT_BACK = 2;

/** Once the reviews are in. `hook` is its process, if the person can be waited for in the workspace. */
export async function answerAgent(
  { project, store, origin }: Caller,
  { problemId, plan, agent, hook }: OnPlan & { agent: PlanningAgent; hook?: ProcessIdentity },
): Promise<HookAnswer> {
  const { plan_hook_waits: waits } = readSettings(project);

  return store.writeRows(origin, async ({ rows, append }): Promise<HookAnswer> => {
    const dossier = await loadDossier(rows, problemId);
    const version = planWithText(dossier, asPlanText(plan));
    const approved = await answerIfApproved(rows, dossier, version);
    if (approved) return approved;

    // Claude Code's dialog is open while the reviewers work, so the user may have answered there.
    const exchanges = await exchangesOn(rows, dossier.problem);
    if (
      !version ||
      version !== dossier.latest ||
      lastExchange(exchanges, 'approvalReported', version)
    )
      return { action: 'pass' };

    const draft = {
      stream: streamOfProblem(dossier.problem),
      data: { analysis: version.uid, agent },
    };
    if (waits && hook) {
      await append(planHeld, { ...draft, local: hook, origin: testimonyOf(agent) });
      return { action: 'wait' };
    }

    const report = await reportFrom(rows, project, dossier);
    const { standing, unmet } = inTheWayOf(report);
    const sentBack = exchanges.filter(({ kind, byPerson }) => kind === 'sentBack' && !byPerson);
    const hasHadEnough =
      sentBack.length >= MOST_TIMES_SENT_BACK ||
      sentBack.some(({ analysis }) => analysis === version.uid);
    if (hasHadEnough || standing.length + unmet.length === 0 || report.reviewedBy.length === 0)
      return { action: 'pass' };

    const text = paragraphs(
      standing.length > 0 && [sentBackTask.trim(), objectionsForAuthor(report, standing)],
      feedbackOn(dossier).trim(),
    );
    await append(planSentBack, {
      ...draft,
      texts: { feedback: text },
      origin: { actor: 'dlg', authority: 'dlg' },
    });
    return { action: 'sendBack', text };
  });
}

/** What the person has made of a plan that is held for them. */
export async function personsAnswer(db: Rows, { problemId, plan }: OnPlan): Promise<HookAnswer> {
  const dossier = await loadDossier(db, problemId);
  const version = planWithText(dossier, asPlanText(plan));
  const approved = await answerIfApproved(db, dossier, version);
  if (approved) return approved;

  const last = (await exchangesOn(db, dossier.problem)).findLast(({ arrived }) => !arrived);
  if (!last || last.analysis !== version?.uid) return { action: 'pass' };
  if (last.kind === 'sentBack' && last.byPerson)
    return { action: 'sendBack', text: await textOf(db, last.eventId, 'feedback') };

  const isOpen =
    version === dossier.latest && !['deferred', 'superseded'].includes(dossier.state.value);
  return { action: last.kind === 'held' && isOpen ? 'wait' : 'pass' };
}

/**
 * Records that an agent says its user approved this text. Returns what the person has asked of it
 * here, which the agent would otherwise build without: the whole brief, if they approved it here too.
 * `isUnreviewed` is for the user, whom the dialog may not have told.
 */
export async function reportApproval(
  { project, store, origin }: Caller,
  { session, plan }: { session: { agent: PlanningAgent; id: string }; plan: string },
): Promise<{ notes: string; isUnreviewed?: boolean }> {
  const settings = readSettings(project);
  const subject = await subjectOf(settings.workdir, { plan }, session);

  return store.writeRows(origin, async (tx) => {
    let dossier = await lastFrom(tx.rows, sourceOfSession(session));
    if (!dossier) return { notes: '' };

    // The user can edit a plan in the dialog. What was approved there is then a version of its own.
    if (!planWithText(dossier, subject.given.text))
      ({ dossier } = await putOnBoard(tx, settings, subject, { session }));
    const version = planWithText(dossier, subject.given.text);
    if (!version) return { notes: '' };

    const exchanges = await exchangesOn(tx.rows, dossier.problem);
    if (!lastExchange(exchanges, 'approvalReported', version)) {
      await tx.append(planApprovalReported, {
        stream: streamOfProblem(dossier.problem),
        data: { analysis: version.uid, agent: session.agent },
        origin: testimonyOf(session.agent),
      });
    }

    const { action } = (await answerIfApproved(tx.rows, dossier, version)) ?? {};
    if (action !== 'approve' || !dossier.approval) {
      const { reviewedBy } = await reportFrom(tx.rows, project, dossier);
      return {
        notes: feedbackOn(dossier, { isToBeBuilt: true }),
        isUnreviewed: version === dossier.latest && reviewedBy.length === 0,
      };
    }
    return {
      notes: `${approvedTask}\n${await textOf(tx.rows, dossier.approval.eventId, 'brief')}`,
    };
  });
}

/** An approval with nothing to build, or one that has been sent, is no leave to build. */
async function answerIfApproved(
  db: Rows,
  dossier: Dossier,
  version?: StoredAnalysis,
): Promise<HookAnswer | null> {
  if (!version || (await approvalOf(db, dossier, version)) !== 'here') return null;
  return { action: isOver(dossier) ? 'pass' : 'approve' };
}
