import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import replyFormat from '@/server/prompts/handoff/reply-format.md?raw';
import { DEFAULT_PORT, findRunningServer } from '@/server/http/running-server';
import guide from './guide.md?raw';
import orchestratorGuide from './orchestrator.md?raw';

/** The guide, with commands and an address that work as they stand for this project. */
export async function guideFor(project: Project): Promise<string> {
  const port = readSettings(project).port ?? DEFAULT_PORT;
  const { origin } = new URL((await findRunningServer(project)) ?? `http://127.0.0.1:${port}`);

  return withLauncher(guide, project)
    .replaceAll('{{url}}', origin)
    .replace('{{replyFormat}}', () => replyFormat.trim());
}

export function orchestratorGuideFor(project: Project): string {
  return withLauncher(orchestratorGuide, project);
}

function withLauncher(text: string, project: Project): string {
  const dlg = shownCommand(project);
  return text.replaceAll(/(?<=^|\| |\$\()dlg(?= )/gm, () => dlg);
}
