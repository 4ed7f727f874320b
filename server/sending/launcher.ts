import path from 'node:path';
import { descriptorOf } from '@/server/agents/tools';
import type { Agent } from '@/server/agents/types';
import { writeLauncher } from '@/server/config/launcher';
import type { Project } from '@/server/config/project';

/**
 * A script that runs this very `dlg` on this project, for the commands in a brief. It goes to the
 * agent in a variable, because the login shell that an agent starts may replace the PATH.
 */
export async function launcherEnvironment(project: Project): Promise<{ DLG_BIN: string }> {
  const file = path.join(project.trustFolder, 'bin', 'dlg');
  await writeLauncher(file, { args: ['--dir', project.root] });
  return { DLG_BIN: file };
}

/** A sandbox may write only in the folder that it runs in, which need not hold the ledger. */
export function withLedgerWritable({ tool, argv }: Agent, { ledgerFolder }: Project): string[] {
  return descriptorOf(tool)?.withWritable?.(argv, ledgerFolder) ?? argv;
}
