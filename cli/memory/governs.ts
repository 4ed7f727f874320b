import type { Outputs } from '@/client/api';
import { collect, jsonOption, yesOption, type JsonOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { oneLine, printJson, printNotice, printTable, printWarning } from '../output';
import { askPerson } from '../person';
import type { Session } from '../session';
import { typedCodePath } from './code-path';

interface Options extends JsonOption, YesOption {
  add?: string[];
  remove?: string[];
  restore?: string[];
}

export function governsCommand(context: CliContext): DlgCommand {
  return new DlgCommand('governs', context)
    .description('show or change the code that a decision governs')
    .argument('<id>', 'a record, such as d-3, or an approved problem, such as 12')
    .option('--add <path>', 'a file, a folder or a quoted glob; can be repeated', collect)
    .option('--remove <path>', 'the same, to take it out', collect)
    .option('--restore <path>', 'put back what was taken out', collect)
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg governs 12', `dlg governs 12 --add 'db/**/*.sql' --remove README.md`)
    .connected(async (session, id: string, options: Options) => {
      if (options.add ?? options.remove ?? options.restore)
        await change(context, session, id, options);

      const paths = await session.api.code.paths.query({ id });
      if (options.json) printJson(paths);
      else printPaths(paths);
    });
}

async function change(
  context: CliContext,
  session: Session,
  id: string,
  options: Options,
): Promise<void> {
  const [add = [], remove = [], restore = []] = [options.add, options.remove, options.restore].map(
    (all) => all?.map((typed) => typedCodePath(context, session.project, typed)),
  );
  const { label, voice } = await session.api.records.get.query({ id });
  const shown = [
    ...[...add, ...restore].map((path) => `+ ${path}`),
    ...remove.map((path) => `- ${path}`),
  ];
  const api =
    voice === 'agent'
      ? session.api
      : await askPerson(session, options, `Change what ${label} governs?`, shown.join('\n'));

  const { absent } = await api.code.govern.mutate({ id, add, remove, restore });
  for (const path of absent) printWarning(`${oneLine(path)} does not exist.`);
}

function printPaths({ governed, removed }: Outputs['code']['paths']): void {
  if (governed.length === 0) printNotice('It governs no code. Name some with --add.');
  printTable([
    ...governed.map(({ path, note }) => [path, note]),
    ...removed.map((path) => [path, 'taken out']),
  ]);
}
