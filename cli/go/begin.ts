import type { Api } from '@/client/api';
import { primaryOf, reviewersOf } from '@/server/agents/setup/participants';
import { noCommandFor } from '@/server/agents/setup/missing';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { listed } from '@/server/wording';
import { idIn } from '../arguments';
import { offerApproval } from '../debate/approve-runner';
import { readInput } from '../input';
import { printNotice } from '../output';
import { requirePerson } from '../person';
import { printRelated } from '../problems/new';
import { choose } from '../questions';
import type { Session } from '../session';

export interface Opening {
  context?: string;
  file?: string;
  propose?: boolean;
}

export interface Beginning {
  problemId: number;
  propose: boolean;
  /** The person's, once they have answered a question at the terminal. */
  starter: Api;
}

/** The problem that a number names, or a new one with that title. */
export async function begin(
  session: Session,
  typed: string,
  { context: given, file, propose = false }: Opening,
  isAttended: boolean,
): Promise<Beginning> {
  const { project } = session;
  const problemId = idIn(typed);
  if (problemId && (given ?? file) !== undefined) {
    const fix = `Add to #${problemId} with: ${shownCommand(project, 'note', String(problemId), 'TEXT')}`;
    throw new LedgerError('invalid_input', 'Only a new problem takes a background.', fix);
  }

  const settings = readSettings(project);
  const primary = primaryOf(settings);
  if (!problemId && primary?.kind !== 'command') throw noCommandFor(project, settings);
  if (isAttended)
    for (const { name } of reviewersOf(settings)) await offerApproval(session, name, {});
  if (problemId) return { problemId, propose, starter: session.api };

  const context = file === undefined ? given : await readInput('the background', file);
  const opening = { propose: isAttended ? await askHowToBegin(session, propose) : propose };
  const starter = isAttended ? requirePerson(session, {}) : session.api;

  const created = await starter.problems.create.mutate({ title: typed, context });
  printNotice(`problem ${created.problemId}`);
  await printRelated(session.api, { title: typed, context, exceptProblemId: created.problemId });
  return { problemId: created.problemId, starter, ...opening };
}

/** Answering it is also what makes the problem the person's own. */
function askHowToBegin({ project }: Session, propose: boolean): Promise<boolean> {
  const settings = readSettings(project);
  const primary = primaryOf(settings)?.name ?? 'the primary';
  const runners = reviewersOf(settings).filter(({ runner }) => runner === 'approved');
  const everyone = listed([primary, ...runners.map(({ name }) => name)]);

  const alone = { label: `With an analysis by ${primary}`, value: false };
  const together = { label: `With a blind proposal from each of ${everyone}`, value: true };
  const ways = propose ? [together] : [alone, together];
  return choose('How should it begin?', runners.length > 0 ? ways : [alone]);
}
