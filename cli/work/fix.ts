import type { Outputs } from '@/client/api';
import { LedgerError } from '@/server/errors';
import { problemArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { cautionsOnOlderText } from '../decisions/cautions';
import { DlgCommand } from '../dlg-command';
import { print, printExactly, printNotice } from '../output';
import { askPerson, requirePerson } from '../person';
import { asksAtTerminal, tick } from '../questions';
import type { Session } from '../session';
import { assigning, wantsReview, type AssignmentOptions } from './assignment';
import { chooseSending } from './choose';
import { describeSending } from './describe';
import { followWork } from './follow';

const REWRITTEN =
  'The decision has changed since it was approved, so the whole brief is written anew.';

interface Options extends AssignmentOptions {
  note?: string;
  dryRun?: boolean;
}

export function fixCommand(context: CliContext): DlgCommand {
  return assigning(new DlgCommand('fix', context), 'the agent whose work it is')
    .description('have the agent go on from its work, with findings, comments and failed checks')
    .addArgument(problemArgument())
    .argument('[items...]', 'such as N2, C1 or check1 (default: all that are open)')
    .option('--note <text>', 'your own words for the addendum')
    .option('--dry-run', 'only print the brief with its addendum, and its digest')
    .examples('dlg fix 3', 'dlg fix 3 N2 check1 --note "Keep the old flag" --review')
    .connected(fix);
}

export function acceptCommand(context: CliContext): DlgCommand {
  return new DlgCommand('accept', context)
    .description('accept the work that was built, which ends the problem')
    .addArgument(problemArgument())
    .addOption(yesOption())
    .examples('dlg diff 3 && dlg accept 3')
    .connected(accept);
}

export async function fix(
  session: Session,
  problemId: number,
  typed: string[],
  options: Options,
): Promise<void> {
  const { agent, model, note: addendum = '', dryRun } = options;
  if (!dryRun) requirePerson(session, options);

  const { id: sendingId, workdir } = await chooseSending(session, problemId, {
    what: 'implementation to go on from',
    fits: ({ isCurrent }) => isCurrent,
  });
  const named = typed.flatMap((each) => each.split(/[\s,[\]]+/)).filter(Boolean);
  const items =
    named.length > 0
      ? named
      : await chooseItems(await session.api.sending.fixables.query({ sendingId }), options);
  const preview = await session.api.sending.previewAddendum.query({ sendingId, addendum, items });
  const { brief, digest, reviewers, isRewritten, newerThanText } = preview;
  const cautions = [
    ...(isRewritten ? [REWRITTEN] : []),
    ...cautionsOnOlderText(newerThanText, 'Edit the selected alternative in the workspace first.'),
  ];
  if (dryRun) {
    printExactly(brief);
    for (const caution of cautions) printNotice(caution);
    return printNotice(`digest ${digest}`);
  }
  if (workdir === null && !options.digest && !asksAtTerminal(options))
    throw builtElsewhere(sendingId);

  const starter = await askPerson(
    session,
    options,
    'Approve this addendum, and send it?',
    brief,
    cautions,
  );
  const { jobId } = await starter.sending.fix.mutate({
    ...{ sendingId, addendum, items, agent, model },
    digest: options.digest ?? digest,
    review: await wantsReview(options, reviewers),
  });
  await followWork(session, { problemId, jobId, starter }, options);
}

async function chooseItems(
  fixables: Outputs['sending']['fixables'],
  options: Options,
): Promise<string[]> {
  if (fixables.length === 0 || options.dryRun || !asksAtTerminal(options))
    return fixables.map(({ id }) => id);

  const choices = fixables.map(({ id, label, text }) => ({
    value: id,
    label: `${label}: ${text}`,
    isTicked: true,
  }));
  return tick('What is to be fixed?', choices);
}

/** A brief from another ledger counts only once it has been seen here. */
function builtElsewhere(sendingId: number): LedgerError {
  return new LedgerError(
    'refused',
    `Implementation ${sendingId} came from another ledger.`,
    'Run this at a terminal without --yes, or give --digest after reading the brief with --dry-run.',
  );
}

export async function accept(
  session: Session,
  problemId: number,
  options: YesOption,
): Promise<void> {
  requirePerson(session, options);
  const work = await chooseSending(session, problemId, {
    what: 'applied work to accept',
    fits: ({ isLatestWork }) => isLatestWork,
  });

  const open = work.findings.filter(({ isOpen }) => isOpen);
  const api = await askPerson(
    session,
    options,
    `Accept the work on #${problemId}?`,
    describeSending(work).join('\n'),
    [
      ...work.warnings.map(({ message }) => message),
      ...open.map(({ key, reviewer }) => `[${key}], from ${reviewer}, is still open.`),
    ],
  );
  await api.sending.accept.mutate({ sendingId: work.id });
  print(`#${problemId} accepted`);
}
