import { problemArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { oneLine, print } from '../output';
import { askPerson } from '../person';

export function domainCommand(context: CliContext): DlgCommand {
  return new DlgCommand('domain', context)
    .description("show or set a problem's domain")
    .addArgument(problemArgument())
    .argument('[name]', 'such as storage')
    .addOption(yesOption())
    .examples('dlg domain 12', 'dlg domain 12 storage')
    .connected(
      async (session, problemId: number, domain: string | undefined, options: YesOption) => {
        if (domain !== undefined) {
          const api = await askPerson(session, options, `File #${problemId} under ${domain}?`);
          await api.records.setDomain.mutate({ problemId, domain });
        }
        print(oneLine((await session.api.problems.get.query({ problemId })).memory.domain));
      },
    );
}
