import { join } from 'shlex';
import { splitCommand } from '@/server/command-words';
import { locateProgram } from '@/server/agents/setup/detect';
import {
  builtInToolNamed,
  readOnlyWarning,
  toolNames,
  type BuiltInTool,
} from '@/server/agents/tools';
import { LedgerError, messageOf } from '@/server/errors';

const SHELL_SYNTAX = /(^|\s)(&&|\|\|?|[<>]|>>|2>\S*)(\s|$)|;(\s|$)|^\w+=/;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"|\\./gs;

/** A command as it is to be stored. Shell syntax would reach the program as arguments. */
export function requireCommand(typed: string): string {
  const command = typed.trim();
  if (command === '') {
    throw new LedgerError('invalid_input', 'The command is blank.', 'Give a program to run.');
  }

  let program: string | undefined;
  try {
    [program] = splitCommand(command);
  } catch (error) {
    const cause = `The command cannot be split into words: ${messageOf(error)}.`;
    throw new LedgerError('invalid_input', cause, 'Close every quote in it.');
  }

  if (program?.startsWith('-')) {
    const cause = `The command starts with the flag ${program}, not with a program.`;
    throw new LedgerError('invalid_input', cause, 'Put the program first.');
  }

  if (!SHELL_SYNTAX.test(command.replaceAll(QUOTED, '_'))) return command;
  throw new LedgerError(
    'invalid_input',
    'The command uses shell syntax, but commands run without a shell.',
    `Name a script instead, or make this the command: ${join(['sh', '-c', command])}`,
  );
}

/** `otherwise` goes on from the list of the tools. */
export function requireTool(name: string, otherwise = '.'): BuiltInTool {
  const tool = builtInToolNamed(name);
  if (tool) return tool;

  const cause = `${JSON.stringify(name)} is not a built-in tool.`;
  throw new LedgerError('invalid_input', cause, `Choose ${toolNames.join(', ')}${otherwise}`);
}

export function missingProgramWarnings(command: string, workdir: string): string[] {
  const [program] = splitCommand(command);
  return program && !locateProgram(program, workdir) ? [`${program} was not found.`] : [];
}

/** For a command that analyses or reviews. */
export function readCommandWarnings(command: string, workdir: string): string[] {
  const mayWrite = readOnlyWarning(splitCommand(command));
  return [...missingProgramWarnings(command, workdir), ...(mayWrite ? [mayWrite] : [])];
}
