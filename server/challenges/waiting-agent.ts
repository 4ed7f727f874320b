import { isAlive } from '@/server/agents/processes';
import type { ProcessIdentity } from '@/server/agents/types';
import { loadDossier, requireLatestAnalysis, type Dossier } from '@/server/debate/dossier';
import { planHeld, planSentBack, type PlanningAgent } from '@/server/debate/events';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import { subjectOf } from '@/server/store/event';
import { localFactsOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { approvalOf } from './approved-plan';
import { exchangesOn } from './exchanges';
import { feedbackOn } from './for-author';

/** Nobody has more agents than this at work, and older hooks have ended. */
const MOST_HELD = 30;

export interface WaitingAgent {
  problemId: number;
  agent: PlanningAgent;
}

/** The agent whose hook holds the latest version for the person, if that hook is still running. */
export async function agentWaitingOn(db: Rows, dossier: Dossier): Promise<PlanningAgent | null> {
  const last = (await exchangesOn(db, dossier.problem)).findLast(({ arrived }) => !arrived);
  if (last?.kind !== 'held' || last.analysis !== dossier.latest?.uid) return null;

  const isLetGo = (await approvalOf(db, dossier, dossier.latest)) === 'here';
  return !isLetGo && (await isStillHeld(db, last.eventId)) ? last.agent : null;
}

/** Across the ledger, the latest first. */
export async function waitingAgents(db: Rows): Promise<WaitingAgent[]> {
  const holds = await db.event.findMany({
    where: { type: planHeld.type, arrived: false },
    select: { id: true, stream: true },
    orderBy: { seq: 'desc' },
    take: MOST_HELD,
  });

  const waiting = new Map<number, PlanningAgent>();
  for (const { id, stream } of holds) {
    if (!(await isStillHeld(db, id))) continue;

    const uid = subjectOf({ stream });
    const problem = await db.problem.findFirst({ where: { uid, deletedWith: null } });
    const agent = problem && (await agentWaitingOn(db, await loadDossier(db, problem.number)));
    if (agent) waiting.set(problem.number, agent);
  }
  return [...waiting].map(([problemId, agent]) => ({ problemId, agent }));
}

async function isStillHeld(db: Rows, eventId: string): Promise<boolean> {
  const hook = await localFactsOf<ProcessIdentity>(db, eventId);
  return hook !== null && isAlive(hook);
}

/** Gives the waiting agent all accepted objections, rulings and comments. */
export async function returnFeedback(
  tx: Transaction,
  { problemId, analysisId }: { problemId: number; analysisId: number },
): Promise<{ agent: PlanningAgent }> {
  const dossier = await loadDossier(tx.rows, problemId);
  const version = requireLatestAnalysis(dossier, analysisId);
  const agent = await agentWaitingOn(tx.rows, dossier);
  const feedback = feedbackOn(dossier);

  if (!agent) {
    const fix = 'Copy the feedback, and paste it into the agent’s session.';
    throw new LedgerError('stale', 'No agent is waiting for an answer to this plan.', fix);
  }
  if (!feedback) {
    const fix = 'Accept an objection, or comment on the plan.';
    throw new LedgerError('refused', 'There is no feedback to return.', fix);
  }

  await tx.append(planSentBack, {
    stream: streamOfProblem(dossier.problem),
    data: { analysis: version.uid, agent },
    texts: { feedback },
  });
  return { agent };
}
