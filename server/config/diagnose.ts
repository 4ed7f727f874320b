import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { LedgerError } from '@/server/errors';
import { checkLedgerFile, type LedgerHealth } from '@/server/store/health';
import { driver } from '@/server/store/sqlite/driver';
import type { Project } from './project';
import type { Settings } from './settings';
import { shownCommand } from './shown-command';

export interface Finding {
  subject: string;
  /** A fault stops something from working; a warning does not. */
  status: 'ok' | 'warning' | 'fault';
  detail: string;
  fix?: string;
}

export function diagnoseNode(version: string): Finding {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) {
    return { subject: 'Node', status: 'ok', detail: version };
  }

  const fix = 'Install Node 20.19 or newer.';
  return { subject: 'Node', status: 'fault', detail: `${version} is too old.`, fix };
}

export async function diagnoseGit(): Promise<Finding> {
  const { failed, stdout } = await execa('git', ['--version'], { reject: false, timeout: 20_000 });
  if (!failed) return { subject: 'git', status: 'ok', detail: stdout };

  const fix = 'Install git and put it on the PATH.';
  return { subject: 'git', status: 'fault', detail: 'git could not be run.', fix };
}

export function diagnoseLedger(project: Project): Finding {
  const subject = 'Ledger';
  const file = project.ledgerFile;
  const fault = (detail: string, fix: string): Finding => ({
    subject,
    status: 'fault',
    detail,
    fix,
  });

  let health: LedgerHealth;
  try {
    // Without it no ledger could be created, so that a missing one is not the fault.
    driver();
    health = checkLedgerFile(file);
  } catch (error) {
    if (error instanceof LedgerError) return fault(error.message, error.fix);
    throw error;
  }
  const restore = `Restore a backup: ${shownCommand(project, 'restore')}`;

  switch (health.state) {
    case 'healthy':
      return { subject, status: 'ok', detail: `${file} (events: ${health.events})` };
    case 'newer':
      return fault(`${file} was written by a newer version.`, 'Update Decision Ledger.');
    case 'damaged':
      return fault(`${file} is damaged: ${health.cause}.`, restore);
    case 'missing':
    case 'empty':
      return fault(
        `${file} is ${health.state}.`,
        existsSync(path.join(project.trustFolder, 'backups'))
          ? restore
          : `Create it: ${shownCommand(project, 'init')}`,
      );
  }
}

export function diagnoseWorkdir(project: Project, { workdir }: Settings): Finding {
  const subject = 'Working directory';
  if (existsSync(workdir)) return { subject, status: 'ok', detail: workdir };

  const fix = `Choose another: ${shownCommand(project, 'config', 'set-workdir', project.root)}`;
  return { subject, status: 'fault', detail: `${workdir} does not exist.`, fix };
}
