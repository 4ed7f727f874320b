import { formatBytes, plural } from '@/server/wording';
import { jsonOption, yesOption, type JsonOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { oneLine, print, printJson } from '../output';
import { askPerson } from '../person';
import type { Session } from '../session';

interface Options extends YesOption, JsonOption {
  remove?: boolean;
}

export function copyCommand(context: CliContext): DlgCommand {
  return new DlgCommand('copy', context)
    .description('show the private copy that agents implement in, or remove it')
    .option('--remove', 'the next implementation makes it again; results that were kept stay')
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg copy', 'dlg copy --remove')
    .connected(copy);
}

async function copy(session: Session, options: Options): Promise<void> {
  if (options.remove) {
    const api = await askPerson(session, options, 'Remove the private copy?');
    await api.sending.removePrivateCopy.mutate();
  }

  const view = await session.api.sending.privateCopy.query();
  if (options.json) return printJson(view);

  const { top, tree, size, setAside } = view;
  print(
    size
      ? `${oneLine(top)} is copied to ${oneLine(tree)}: ${plural(size.files, 'file')}, ${formatBytes(size.bytes)}`
      : `${oneLine(top)} has no private copy`,
  );
  for (const folder of setAside) print(`an interrupted run’s work is in ${oneLine(folder)}`);
}
