import { sameName } from '@/server/config/reviewer-names';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { YesOption } from '../arguments';
import { print, printNotice } from '../output';
import { askPerson, requirePerson } from '../person';
import { printStatus } from '../problems/status';
import { asksAtTerminal } from '../questions';
import type { Session } from '../session';
import { followAgents } from './follow-agents';
import { askForWay, endOf, goOn, limitsToSettle, type Limit, type Way } from './limits';

interface RetryOptions extends YesOption {
  with?: string;
  wait?: boolean;
  later?: boolean;
  cancel?: boolean;
}

export async function retry(
  session: Session,
  problemId: number,
  agent: string | undefined,
  options: RetryOptions,
): Promise<void> {
  const limits = await limitsToSettle(
    session,
    (each) => each.problem.id === problemId && sameName(each.agent, agent ?? each.agent),
  );
  const [limit] = limits;
  if (!limit) {
    const fix = `See what it needs: ${shownCommand(session.project, 'status', String(problemId))}`;
    throw new LedgerError(
      'not_found',
      `No work of ${agent ?? 'any agent'} on #${problemId} is stopped by a usage limit.`,
      fix,
    );
  }
  if (limit.stage === 'implement' && !options.cancel) {
    const fix = shownCommand(session.project, 'fix', String(problemId));
    printNotice(`This builds it afresh, from the brief. To go on from what was written: ${fix}`);
  }
  if (options.later || options.cancel) return plan(session, limits, options);

  const person = requirePerson(session, options);
  const way = await wayOf(session, limit, options);
  if (!way) return;

  await followAgents(session, await goOn(session, person, limit, way), person, options);
  await printStatus(session, problemId);
}

async function wayOf(session: Session, limit: Limit, options: RetryOptions): Promise<Way | null> {
  if (asksAtTerminal(options) && !options.wait && !options.with) return askForWay(limit);

  const how = options.wait ? 'when the limit ends' : `now with ${options.with ?? limit.agent}`;
  await askPerson(session, options, `Go on ${how}?`, limit.reason);
  return options.wait ? { when: 'later' } : { when: 'now', agent: options.with };
}

async function plan(session: Session, limits: Limit[], options: RetryOptions): Promise<void> {
  const wanted = !options.cancel;
  const person = await askPerson(
    session,
    options,
    wanted ? 'Go on when the limit ends?' : 'Call it off?',
  );

  for (const limit of limits) {
    await person.limits.goOnLater.mutate({ runId: limit.runId, wanted });
    print(
      wanted
        ? `${limit.agent} goes on at ${endOf(limit)}, or when the server next starts after that.`
        : `${limit.agent} will not go on by itself.`,
    );
  }
}
