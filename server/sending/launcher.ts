import { realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { join as joinWords } from 'shlex';
import writeFileAtomic from 'write-file-atomic';
import { afterSubcommand } from '@/server/agents/flags';
import type { Agent } from '@/server/agents/types';
import type { Project } from '@/server/config/project';

/**
 * A script that runs this very `dlg` on this project, for the commands in a brief. It goes to the
 * agent in a variable, because the login shell that an agent starts may replace the PATH.
 */
export async function launcherEnvironment(project: Project): Promise<{ DLG_BIN: string }> {
  const file = path.join(project.trustFolder, 'bin', 'dlg');
  const entry = realpathSync(process.argv[1] ?? '.');
  const command = [process.execPath, ...process.execArgv, entry, '--dir', project.root];

  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, `#!/bin/sh\nexec ${joinWords(command)} "$@"\n`, { mode: 0o700 });
  return { DLG_BIN: file };
}

/** Codex's sandbox writes only in the folder that it runs in, which need not hold the ledger. */
export function withLedgerWritable({ tool, argv }: Agent, { ledgerFolder }: Project): string[] {
  return tool === 'codex' ? afterSubcommand(argv, '--add-dir', ledgerFolder) : argv;
}
