import { splitCommand } from '@/server/command-words';
import { approveRunners, setRunner, type Change } from '@/server/agents/setup/changes';
import { builtInCommands, detectTool } from '@/server/agents/setup/detect';
import { reviewersOf } from '@/server/agents/setup/participants';
import { builtInToolNamed, builtInTools, toolNames, toolOf } from '@/server/agents/tools';
import { conditionOf } from '@/server/backups/condition';
import { git } from '@/server/checkpoints/tree/git';
import { requireOutsideRun } from '@/server/config/inside-run';
import { layerFileOf } from '@/server/config/layer-file';
import { updateLayer } from '@/server/config/layers';
import { findProject } from '@/server/config/locate';
import { projectAt, type Project } from '@/server/config/project';
import { entryFor } from '@/server/config/reviewer-names';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { openOrOfferRecovery } from '../backups/recovery';
import { authorOf } from '../config/author';
import { printBilling } from '../config/primary-verbs';
import { layersOf } from '../config/target';
import { readCommandWarnings } from '../config/typed-command';
import type { CliContext } from '../context';
import { print, printWarning, spelledOut } from '../output';
import { requireConfirmation } from '../questions';

interface Runner {
  name: string;
  command: string;
  change: Change;
}

/** At a terminal: offers whatever a first challenge lacks, a ledger or runners, in one question. */
export async function projectReadyToChallenge(context: CliContext): Promise<Project> {
  const folder = context.namedFolder() ?? process.cwd();
  const project = (await findProject(folder)) ?? projectAt(await placeForLedger(context, folder));
  const needsLedger = conditionOf(project, { thorough: false }).kind === 'new';
  const runners = runnersToOffer(project);
  if (!needsLedger && runners.length === 0) return project;

  requireOutsideRun(project);
  const { workdir } = readSettings(project);
  if (needsLedger) print(`A ledger will be created in ${project.ledgerFolder}`);
  if (runners.length > 0) print(`These will review, and may read the files in ${workdir}:`);
  for (const { name, command } of runners) {
    print(spelledOut(`  ${name}: ${command}`));
    readCommandWarnings(command, workdir).forEach(printWarning);
    const tool = builtInToolNamed(toolOf(splitCommand(command)));
    if (tool) printBilling(tool);
  }
  await requireConfirmation('Set that up, and challenge it?');

  if (needsLedger) await (await openOrOfferRecovery(project)).close();
  const target = { project, file: layerFileOf(project, 'project'), confirmed: true };
  const by = await authorOf(project, true);
  for (const { change } of runners)
    await updateLayer(target.file, (own) => change(layersOf(target, own)), by);
  return project;
}

async function placeForLedger(context: CliContext, folder: string): Promise<string> {
  return context.namedFolder() ?? (await git(folder, ['rev-parse', '--show-toplevel'])) ?? folder;
}

/** The installed CLIs if there are no reviewers, and inherited runners if none is approved here. */
function runnersToOffer(project: Project): Runner[] {
  const settings = readSettings(project);
  const reviewers = reviewersOf(settings);
  if (reviewers.some(({ runner }) => runner === 'approved')) return [];

  if (reviewers.length > 0) {
    return reviewers.flatMap(({ name }) => {
      const command = entryFor(settings.secondary_commands, name);
      return command ? { name, command, change: approveRunners([command]) } : [];
    });
  }

  const installed = toolNames.filter((tool) => detectTool(tool).path !== null);
  if (installed.length === 0) throw nothingInstalled(project);

  return installed.map((name) => {
    const command = builtInCommands(name, { mayRunCommands: false }).read;
    return { name, command, change: setRunner(name, command, { approve: true }) };
  });
}

function nothingInstalled(project: Project): LedgerError {
  const labels = toolNames.map((tool) => builtInTools[tool].label);
  return new LedgerError(
    'not_configured',
    `There are no reviewers, and none of ${labels.join(', ')} is on the PATH.`,
    `Install one, or review by copy and paste: ${shownCommand(project, 'config', 'set-secondaries', 'chat')}`,
  );
}
