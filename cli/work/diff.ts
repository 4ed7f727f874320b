import { problemArgument } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { printExactly, printNotice } from '../output';
import type { Session } from '../session';
import { chooseSending, implementationOption, type ImplementationOption } from './choose';
import { describeFile, describeUnrecorded } from './describe';

export function diffCommand(context: CliContext): DlgCommand {
  return new DlgCommand('diff', context)
    .description('print what an implementation changed, as git would')
    .addArgument(problemArgument())
    .addOption(implementationOption())
    .examples('dlg diff 3 | less', 'dlg diff 3 --implementation 5 > work.patch')
    .connected(diff);
}

async function diff(
  session: Session,
  problemId: number,
  options: ImplementationOption,
): Promise<void> {
  const sending = await chooseSending(session, problemId, {
    ...options,
    what: 'recorded changes',
    fits: ({ changes }) => changes !== null,
  });
  const { id, changes, warnings, reverted, discarded, carriedOver } = sending;
  printExactly(await session.api.sending.diff.query({ sendingId: id }));

  const others = (await session.api.sending.list.query({ problemId })).filter(
    (other) => other.id !== id && other.changes?.files.length,
  );
  const notes = [
    ...(changes?.files ?? [])
      .filter(({ inDiff }) => !inDiff)
      .map((file) => `also changed: ${describeFile(file)}`),
    ...describeUnrecorded(changes?.unprotectedChanges ?? []),
    ...warnings.map(({ message }) => message),
    ...(reverted || (discarded && !carriedOver)
      ? [`This work has been ${reverted ? 'reverted' : 'discarded'}.`]
      : []),
    ...(others.length > 0
      ? [
          `This is implementation ${id}. --implementation shows another: ${others.map((other) => other.id).join(', ')}`,
        ]
      : []),
  ];
  notes.forEach(printNotice);
}
