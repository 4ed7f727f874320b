import { Argument, Option } from 'commander';
import type { Inputs } from '@/client/api';
import { PLACES, type Place, SEVERITIES, type Severity } from '@/machines/stance';
import { parseId, reviewArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print } from '../output';
import { askPerson } from '../person';
import type { Session } from '../session';

interface PlaceOptions extends YesOption {
  line?: number;
  words?: string;
  point?: string;
  severity?: Severity;
}

interface RefileOptions extends YesOption {
  to?: string;
  withdraw?: boolean;
}

export function placeCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('place', context);
  const places = PLACES.map((place) => place.toLowerCase());

  return command
    .description('say what a passage of a reply is: a stance, a new concern, or nothing')
    .addArgument(reviewArgument())
    .addArgument(new Argument('<as>', 'what the words are').choices(places))
    .addOption(new Option('--line <number>', 'the passage on this line').argParser(parseId))
    .addOption(new Option('--words <text>', 'any words of the reply, sought from --line on'))
    .option('--point <key>', "the stance's point (default: the one that the passage is about)")
    .addOption(new Option('--severity <level>', 'for dissent').choices(SEVERITIES))
    .addOption(yesOption())
    .examples(
      'dlg place 14 disagree --line 7',
      'dlg place 14 concern --words "nobody hears of a failed write" --severity major',
    )
    .action((replyId: number, typed: string, options: PlaceOptions) => {
      const { line, words, point: key, severity } = options;
      const selection = words
        ? { words, line }
        : { line: line ?? command.error('error: give --line or --words') };
      const as = PLACES[places.indexOf(typed)] as Place;
      return context.connected((session) =>
        place(session, { replyId, selection, as, key, severity }, options),
      );
    });
}

export function refileCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('refile', context);

  return command
    .description('move a reply that was saved under the wrong reviewer, or withdraw it')
    .addArgument(reviewArgument())
    .addOption(new Option('--to <name>', 'the reviewer who wrote it').conflicts('withdraw'))
    .option('--withdraw', 'it stays in the record, and counts for nothing')
    .addOption(yesOption())
    .examples('dlg refile 14 --to gemini', 'dlg refile 14 --withdraw')
    .action((replyId: number, options: RefileOptions) => {
      if (!options.to && !options.withdraw) command.error('error: give --to or --withdraw');
      return context.connected((session) => refile(session, replyId, options));
    });
}

async function place(
  session: Session,
  placing: Inputs['reviews']['place'],
  options: YesOption,
): Promise<void> {
  const { replyId, selection, as } = placing;
  const { words } = await session.api.reviews.selection.query({ replyId, selection });
  const api = await askPerson(session, options, `Place these words as ${as}?`, words);

  const { keys } = await api.reviews.place.mutate(placing);
  print(`placed as ${as}${keys.map((key) => ` [${key}]`).join('')}`);
}

async function refile(session: Session, replyId: number, options: RefileOptions): Promise<void> {
  const { reviewer, body } = await session.api.reviews.reply.query({ replyId });
  const question = options.to
    ? `Move this reply from ${reviewer} to ${options.to}?`
    : `Withdraw this reply of ${reviewer}?`;
  const api = await askPerson(session, options, question, body);

  if (!options.to) {
    await api.reviews.withdrawReply.mutate({ replyId });
    return print(`review ${replyId} withdrawn`);
  }
  const moved = await api.reviews.moveReply.mutate({ replyId, reviewer: options.to });
  print(`review ${replyId} is now by ${moved.reviewer}`);
}
