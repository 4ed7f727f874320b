import { confirm, select } from '@clack/prompts';
import { usePrimaryTool } from '@/server/agents/setup/changes';
import { canWithholdCommands, detectTool } from '@/server/agents/setup/detect';
import { primaryOf } from '@/server/agents/setup/participants';
import { builtInTools, toolNames, type BuiltInTool } from '@/server/agents/tools';
import { layerFileOf } from '@/server/config/layer-file';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { print } from '../output';
import { answerTo, atTerminal } from '../questions';
import { applyChange } from './apply-change';
import { printBilling } from './primary-verbs';

/** Offers the installed CLIs as the primary. Asks nothing if there is a primary, or no CLI. */
export async function offerDetectedTools(project: Project): Promise<void> {
  if (!atTerminal() || primaryOf(readSettings(project))) return;

  const installed = toolNames.map(detectTool).filter(({ path }) => path !== null);
  if (installed.length === 0) return;

  const choice = await answerTo(
    select<BuiltInTool | 'chat' | 'later'>({
      message: 'Which agent should investigate and implement in this project?',
      options: [
        ...installed.map(({ tool, label, path }) => ({ value: tool, label, hint: path ?? '' })),
        { value: 'chat', label: 'A chat window, by copy and paste' },
        { value: 'later', label: 'Decide later' },
      ],
    }),
  );
  if (choice === 'later') return;

  const target = {
    project,
    file: layerFileOf(project, 'project'),
    confirmed: true,
    wasAsked: true,
  };
  if (choice === 'chat') return applyChange(target, () => ({ primary_chat: 'Chat' }));

  printBilling(choice);
  const mayRunCommands = await askAboutCommands(choice);
  await applyChange(target, usePrimaryTool(choice, { mayRunCommands }));
}

async function askAboutCommands(tool: BuiltInTool): Promise<boolean> {
  const { label, allowance } = builtInTools[tool];
  const ask = (message: string): Promise<boolean> =>
    answerTo(confirm({ message, initialValue: false }));
  if (canWithholdCommands(tool))
    return ask(`May ${label} run commands, such as tests, while it implements?`);

  print(`${label} may run commands whenever it implements; it has no mode without them.`);
  return allowance ? ask(`May they ${allowance}?`) : true;
}
