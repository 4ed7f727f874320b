import { jsonOption, yesOption, type JsonOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson } from '../output';
import { askPerson } from '../person';

export function revisitCommand(context: CliContext): DlgCommand {
  return new DlgCommand('revisit', context)
    .description('open a decision as a new problem, which supersedes it when you approve')
    .argument('<id>', 'an approved problem, such as 12, or a record, such as d-3')
    .option('--why <text>', 'what has changed')
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg revisit 12 --why "Traffic has tripled"', 'dlg revisit d-3')
    .connected(async (session, id: string, options: YesOption & JsonOption & { why?: string }) => {
      const { label, title } = await session.api.records.get.query({ id });
      const api = await askPerson(session, options, `Revisit ${label}?`, title);
      const { problemId, created } = await api.records.revisit.mutate({
        id,
        reason: options.why,
      });

      if (options.json) printJson({ id: problemId, created });
      else if (created)
        print(
          `problem ${problemId} revisits ${label}, which stands until you approve the new decision`,
        );
      else print(`problem ${problemId} already revisits ${label}; add your reason as a note`);
    });
}
