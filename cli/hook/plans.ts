import { openConnection } from '@/client/connection';
import { conditionOf } from '@/server/backups/condition';
import { isInsideRun } from '@/server/config/inside-run';
import { findProject } from '@/server/config/locate';
import type { Project } from '@/server/config/project';
import type { PlanningAgent } from '@/server/debate/events';
import { explanationOf, messageOf } from '@/server/errors';
import { untilStopped } from '../stop-signals';
import { claude } from './claude';
import { codex } from './codex';
import type { Dialect, Occasion } from './dialect';
import { gemini } from './gemini';
import type { HookInput } from './input';

const DIALECTS: Record<PlanningAgent, Dialect> = { claude, codex, gemini };

const APPROVED_UNREVIEWED = 'Decision Ledger: nobody has reviewed the plan that you approved.';

interface Call {
  input: unknown;
  sessionId: string;
  project: Project;
}

export async function answerOnPlan(
  agent: PlanningAgent,
  input: HookInput,
  namedFolder?: string,
): Promise<object | null> {
  const project = await findProject(namedFolder ?? input.cwd);
  if (!project || isInsideRun(project)) return null;
  if (conditionOf(project, { thorough: false }).kind === 'new') return null;

  try {
    const occasion = await DIALECTS[agent].read(input);
    const call = { input, sessionId: input.session_id, project };
    return occasion && (await answerTo(occasion, agent, call));
  } catch (error) {
    const explained = explanationOf(error);
    const cause = [messageOf(explained ?? error), explained?.fix].filter(Boolean).join(' ');
    return { systemMessage: `Decision Ledger: this plan was not reviewed. ${cause}` };
  }
}

async function answerTo(
  occasion: Occasion,
  agent: PlanningAgent,
  { input, sessionId, project }: Call,
): Promise<object | null> {
  const dialect = DIALECTS[agent];
  const session = { agent, id: sessionId };
  // With no key, whatever its environment holds: a hook is never the person.
  const connection = openConnection(project, { channel: 'cli' });

  try {
    if (occasion.kind === 'approved') {
      const { plan } = occasion;
      const reported = await connection.api.challenges.reportApproval
        .mutate({ session, plan })
        .catch(() => null);
      const context = reported?.notes ? dialect.addContext(reported.notes) : null;
      return reported?.isUnreviewed ? { ...context, systemMessage: APPROVED_UNREVIEWED } : context;
    }

    const { judgePlan } = await import('./judge-plan');
    const { answer, notice } = await untilStopped((signal) =>
      judgePlan({ api: connection.api, project, session, signal }, occasion.plan),
    );
    if (answer.action === 'sendBack') return dialect.sendBack(answer.text);

    const approves = answer.action === 'approve';
    if (approves && (await occasion.isAsShown?.()) === false)
      return { systemMessage: 'Decision Ledger: this plan has changed since you approved it.' };
    return (approves && dialect.approve(input)) || (notice ? { systemMessage: notice } : null);
  } finally {
    await connection.close();
  }
}
