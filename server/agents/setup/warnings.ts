import { homedir } from 'node:os';
import { splitCommand } from '@/server/command-words';
import type { Finding } from '@/server/config/diagnose';
import type { Project } from '@/server/config/project';
import { entryFor } from '@/server/config/reviewer-names';
import type { Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { builtInToolNamed, descriptorFor, readOnlyWarning, toolOf } from '../tools';
import { allowsCommands, locateProgram } from './detect';
import { implementersOf } from './implementers';
import { noCommandFor } from './missing';
import { primaryOf } from './participants';
import { isPlainFolder, needsGitRepository, plainFolderApproved } from './plain-folder';

export interface SavedCommand {
  subject: string;
  argv: string[];
  role: 'analyse' | 'implement' | 'review' | 'check' | 'notify';
  approved: boolean;
  /** The `dlg config` arguments that put a built-in line in its place; null for other programs. */
  replacedBy: string[] | null;
}

export function savedCommands(settings: Settings): SavedCommand[] {
  const commands: SavedCommand[] = [];

  for (const role of ['analyse', 'implement'] as const) {
    const text = role === 'analyse' ? settings.primary_command : settings.implement_command;
    if (!text) continue;

    const argv = splitCommand(text);
    const replacedBy = builtInLine(['use'], argv, settings.implement_command);
    commands.push({ subject: `Primary (${role})`, argv, role, approved: true, replacedBy });
  }

  for (const { name, isPrimary } of implementersOf(settings)) {
    const text = entryFor(settings.implementer_commands, name);
    if (isPrimary || !text) continue;

    const argv = splitCommand(text);
    const replacedBy = builtInLine(['add-implementer', name], argv, text);
    const subject = `Implementer ${name}`;
    commands.push({ subject, argv, role: 'implement', approved: true, replacedBy });
  }

  for (const name of settings.secondary_names) {
    const text = entryFor(settings.secondary_commands, name);
    if (!text) continue;

    const argv = splitCommand(text);
    const approved = settings.runner_confirmed.includes(text);
    const replacedBy = builtInLine(['set-runner', name], argv, null);
    commands.push({ subject: `Reviewer ${name}`, argv, role: 'review', approved, replacedBy });
  }

  for (const text of settings.checks) {
    const argv = splitCommand(text);
    commands.push({ subject: 'Check', argv, role: 'check', approved: true, replacedBy: null });
  }

  if (settings.notify_command) {
    const argv = splitCommand(settings.notify_command);
    commands.push({ subject: 'Notify', argv, role: 'notify', approved: true, replacedBy: null });
  }
  return commands;
}

/** It keeps what `implementing` allows the same tool. To another, the flag may mean more. */
function builtInLine(verb: string[], argv: string[], implementing: string | null): string[] | null {
  const tool = builtInToolNamed(toolOf(argv));
  if (!tool) return null;

  const allows = toolOf(splitCommand(implementing ?? '')) === tool && allowsCommands(implementing);
  return [...verb, tool, ...(allows ? ['--allow-commands'] : [])];
}

/** What is wrong with the saved commands, as far as can be told without starting one. */
export function setupWarnings(project: Project, settings: Settings): Finding[] {
  const findings = savedCommands(settings).flatMap((saved) => inspect(project, settings, saved));
  if (primaryOf(settings)?.kind !== 'command' || settings.implement_command) return findings;

  const { message, fix } = noCommandFor(project, settings);
  return [...findings, { subject: 'Primary (implement)', status: 'fault', detail: message, fix }];
}

function inspect(project: Project, settings: Settings, saved: SavedCommand): Finding[] {
  const { subject, argv, role, replacedBy } = saved;
  const [program = ''] = argv;
  const config = (...args: string[]): string => shownCommand(project, 'config', ...args);
  const findings: Finding[] = [];

  if (!locateProgram(program, role === 'notify' ? homedir() : settings.workdir)) {
    const fix = `Install it and put it on the PATH, or change the command: ${config('--help')}`;
    findings.push({ subject, status: 'fault', detail: `${program} was not found.`, fix });
  }

  if (!saved.approved) {
    const detail = 'Its runner is not approved for this project.';
    const fix = `Read and approve it: ${config('approve-runners')}`;
    findings.push({ subject, status: 'warning', detail, fix });
  }

  const onlyReads = role === 'analyse' || role === 'review';
  const mayWrite = onlyReads ? readOnlyWarning(argv) : null;
  if (mayWrite) {
    const fix = replacedBy
      ? `Use the built-in read-only line: ${config(...replacedBy)}`
      : "Check the program's own options for a read-only mode.";
    findings.push({ subject, status: 'warning', detail: mayWrite, fix });
  }

  const excused = onlyReads && plainFolderApproved(settings);
  if (needsGitRepository(argv) && isPlainFolder(settings.workdir) && !excused) {
    const detail = `This ${descriptorFor(argv)?.label} command needs a git repository, and ${settings.workdir} is not one.`;
    const fix = onlyReads
      ? `Allow this folder: ${config('codex-folder', 'plain')}`
      : `Use the built-in lines: ${config(...(replacedBy ?? ['use', toolOf(argv)]))}`;
    findings.push({ subject, status: 'fault', detail, fix });
  }
  return findings;
}
