import { Command } from 'commander';
import { jsonOption, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { examples } from '../help';
import { oneLine, print, printJson } from '../output';
import type { Session } from '../session';

export function listCommand(context: CliContext): Command {
  return new Command('problems')
    .description('list the problems: number, status and title')
    .addOption(jsonOption())
    .addHelpText('after', examples('dlg problems | grep open', 'dlg problems --json'))
    .action((options: JsonOption) => context.connected((session) => list(session, options)));
}

async function list({ api }: Session, { json }: JsonOption): Promise<void> {
  const problems = await api.compat.problems.query();
  if (json) return printJson(problems);

  const lines = problems.map(({ id, status, title, parent_id }) => {
    const parent = parent_id === null ? '' : ` (in #${parent_id})`;
    return `#${id}\t${status}\t${oneLine(title)}${parent}`;
  });
  if (lines.length > 0) print(lines.join('\n'));
}
