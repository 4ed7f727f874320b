import { InvalidArgumentError } from 'commander';
import { idIn, problemArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print } from '../output';
import { askPerson } from '../person';
import type { Session } from '../session';

type Place = number | 'top';

export function moveCommand(context: CliContext): DlgCommand {
  return new DlgCommand('move', context)
    .description('make a problem part of another, or of none')
    .addArgument(problemArgument())
    .argument('<parent>', "the other problem's number, or top", parsePlace)
    .addOption(yesOption())
    .examples('dlg move 12 7', 'dlg move 12 top')
    .connected(move);
}

function parsePlace(typed: string): Place {
  const place = typed === 'top' ? typed : idIn(typed);
  if (place === undefined) throw new InvalidArgumentError('Give a number, such as 12, or top.');
  return place;
}

async function move(
  session: Session,
  problemId: number,
  place: Place,
  options: YesOption,
): Promise<void> {
  const parentId = place === 'top' ? null : place;
  const where = parentId === null ? 'to the top' : `under #${parentId}`;

  const api = await askPerson(session, options, `Move #${problemId} ${where}?`);
  await api.problems.move.mutate({ problemId, parentId });
  print(`Moved #${problemId} ${where}.`);
}
