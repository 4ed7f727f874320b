import { Option } from 'commander';
import { jsonOption, problemArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { printExactly, printJson, printNotice } from '../output';

interface Options extends JsonOption {
  preview?: boolean;
  note?: string;
}

export function briefCommand(context: CliContext): DlgCommand {
  const note = new Option('--note <text>', 'preview it with this approval note');

  return new DlgCommand('brief', context)
    .description('print the approved brief, byte for byte')
    .addArgument(problemArgument())
    .option('--preview', 'print the brief that approving would freeze now')
    .addOption(note.implies({ preview: true }))
    .addOption(jsonOption())
    .examples('dlg brief 3 > brief.md', 'dlg brief 3 --preview --json')
    .connected(async ({ api }, problemId: number, options: Options) => {
      const answer = options.preview
        ? await api.decisions.previewApproval.query({ problemId, note: options.note })
        : await api.decisions.approvedBrief.query({ problemId });
      const { brief, digest } = answer;

      if ('approvedElsewhere' in answer && answer.approvedElsewhere) {
        printNotice('This approval came by sync or import.');
      }
      if (options.json) printJson({ brief, digest });
      else printExactly(brief);
    });
}
