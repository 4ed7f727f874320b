import { diagnoseAgents } from '@/server/agents/setup/diagnose';
import {
  diagnoseGit,
  diagnoseLedger,
  diagnoseNode,
  diagnoseWorkdir,
  type Finding,
} from '@/server/config/diagnose';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { diagnoseSharedDisk } from '@/server/config/shared-disk';
import { LedgerError } from '@/server/errors';
import { diagnosePlugins } from '@/server/plugins/diagnose';
import { print, printJson } from '../output';

const STATUS_WIDTH = 'warning  '.length;

export async function printDiagnosis(project: Project, { json = false }): Promise<void> {
  const findings = [
    diagnoseNode(process.versions.node),
    await diagnoseGit(),
    diagnoseLedger(project),
    ...diagnoseSharedDisk(project),
    ...(await diagnoseSettings(project)),
  ];
  const ok = findings.every(({ status }) => status !== 'fault');

  if (json) printJson({ ok, findings });
  else print(findings.map(describeFinding).join('\n'));
  if (!ok) process.exitCode = 1;
}

async function diagnoseSettings(project: Project): Promise<Finding[]> {
  try {
    const settings = readSettings(project);
    const others = await Promise.all([
      diagnoseAgents(project, settings),
      diagnosePlugins(project, settings),
    ]);
    return [diagnoseWorkdir(project, settings), ...others.flat()];
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    return [{ subject: 'Settings', status: 'fault', detail: error.message, fix: error.fix }];
  }
}

export function describeFinding({ subject, status, detail, fix }: Finding): string {
  const line = `${status.padEnd(STATUS_WIDTH)}${subject}: ${detail}`;
  return fix ? `${line}\n${' '.repeat(STATUS_WIDTH)}${fix}` : line;
}
