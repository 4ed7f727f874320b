import { asMeOption, jsonOption, problemArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { readInput } from '../input';
import { print, printJson } from '../output';
import { askIfClaimed } from '../person';

interface Options extends JsonOption {
  asMe?: boolean;
}

export function noteCommand(context: CliContext): DlgCommand {
  return new DlgCommand('note', context)
    .description('add a note, which the primary and the reviewers will see')
    .addArgument(problemArgument())
    .argument('[text...]', 'the note (default: standard input)')
    .addOption(asMeOption("record it as yours, not an agent's"))
    .addOption(jsonOption())
    .examples('dlg note 3 "Peak load is 200 a minute"', 'git log -3 | dlg note 3')
    .connected(async (session, problemId: number, words: string[], options: Options) => {
      const typed = words.length > 0 ? words.join(' ') : '-';
      const body = typed === '-' ? await readInput('the note') : typed;
      const api = await askIfClaimed(session, options, 'Add this note as yours?', body);
      const note = await api.compat.note.mutate({ problemId, body });

      if (options.json) printJson(note);
      else print(`note ${note.id}`);
    });
}
