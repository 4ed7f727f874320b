import type { Inputs } from '@/client/api';
import { approve } from '../decisions/approve';
import type { Problem } from '../problems/describe';
import { askForWords, choose, dropTypedAhead } from '../questions';
import type { Session } from '../session';
import { diff } from '../work/diff';
import { accept, fix } from '../work/fix';
import { implement } from '../work/implement';

type Selection = NonNullable<Inputs['decisions']['approve']['choice']>;

/** Takes the next step from approval to acceptance. False if there is none that a terminal can take. */
export async function conclude(session: Session, problem: Problem): Promise<boolean> {
  const { id, nextStep, final, analysis, decision: seen } = problem;

  switch (nextStep) {
    case 'select':
      if (problem.state !== 'open' || !final) return false;
      return approveAndSend(session, id, { alternativeId: final.alternativeId, seen });
    case 'adoptPlan':
      return analysis !== null && approveAndSend(session, id, { analysisId: analysis.id, seen });
    case 'approve':
      return approveAndSend(session, id);
    case 'send': {
      const preview = await session.api.decisions.previewApproval.query({ problemId: id });
      if (preview.builtElsewhere) return false;
      await implement(session, [id], {});
      return true;
    }
    case 'place':
      // Words on the work that were left for later do not keep the person from judging it.
      return problem.state === 'sent' && judgeWork(session, problem);
    case 'retry':
    case 'inspectNoChange':
    case 'fixChecks':
    case 'finishChecks':
    case 'inspectPart':
    case 'fixFindings':
    case 'accept':
      return judgeWork(session, problem);
    default:
      return false;
  }
}

async function approveAndSend(session: Session, id: number, choice?: Selection): Promise<boolean> {
  const { digest, builtElsewhere } = await approve(session, id, { choice });
  if (builtElsewhere) return false;

  const { nextStep } = await session.api.problems.get.query({ problemId: id });
  await dropTypedAhead();
  if (nextStep === 'send') await implement(session, [id], { justRead: digest });
  return true;
}

async function judgeWork(session: Session, { id, takes }: Problem): Promise<boolean> {
  const way = await choose(`What should become of the work on #${id}?`, [
    { label: 'Read the diff first', value: 'diff' },
    ...(takes.includes('work.accepted') ? [{ label: 'Accept it', value: 'accept' }] : []),
    { label: 'Have it fixed', value: 'fix' },
    { label: 'Not now', value: 'stop' },
  ]);

  if (way === 'diff') await diff(session, id, {});
  if (way === 'fix')
    await fix(session, id, [], {
      note: await askForWords('What should be different?', 'or leave it to the findings'),
    });
  if (way === 'accept') {
    await accept(session, id, {});
    // A run that fell short has set it, and the person has now settled that.
    process.exitCode = 0;
  }
  return way !== 'stop';
}
