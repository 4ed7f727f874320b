import { listed } from '@/server/wording';
import { problemArgument } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { printExactly, printNotice } from '../output';
import type { Session } from '../session';
import {
  chooseAmong,
  implementationOption,
  type ImplementationOption,
  type Sending,
} from './choose';
import { describeFile, describeUnrecorded } from './describe';

export function diffCommand(context: CliContext): DlgCommand {
  return new DlgCommand('diff', context)
    .description('print what an implementation changed, as git would')
    .addArgument(problemArgument())
    .addOption(implementationOption())
    .examples('dlg diff 3 | less', 'dlg diff 3 --implementation 5 > work.patch')
    .connected(diff);
}

export async function diff(
  session: Session,
  problemId: number,
  options: ImplementationOption,
): Promise<void> {
  const all = await session.api.sending.list.query({ problemId });
  const chosen = chooseAmong(all, session, problemId, {
    ...options,
    what: 'recorded changes',
    fits: ({ changes }) => changes !== null,
    latestBy: ({ reverted, discarded, startedAt }) => (reverted || discarded ? '' : startedAt),
  });

  // After a fix, the change is all the work that stands, in the order in which it was applied.
  const shown =
    chosen.stands && !options.implementation
      ? all.filter(({ stands }) => stands).reverse()
      : [chosen];
  for (const { id } of shown) printExactly(await session.api.sending.diff.query({ sendingId: id }));

  for (const note of new Set(shown.flatMap(notesOn))) printNotice(note);
  for (const { message } of chosen.warnings) printNotice(message);
  if (all.length > 1)
    printNotice(
      `This is implementation ${listed(shown.map(({ id }) => String(id)))}. --implementation chooses one.`,
    );
}

function notesOn({ changes, reverted, discarded, carriedOver }: Sending): string[] {
  return [
    ...(changes?.files ?? [])
      .filter(({ inDiff }) => !inDiff)
      .map((file) => `also changed: ${describeFile(file)}`),
    ...describeUnrecorded(changes),
    ...(reverted || (discarded && !carriedOver)
      ? [`This work has been ${reverted ? 'reverted' : 'discarded'}.`]
      : []),
  ];
}
