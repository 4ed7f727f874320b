import type { Command } from 'commander';
import type { CliContext } from '../context';
import { cycleCommand } from './cycle';
import { analyseCommand, finaliseCommand } from './primary';
import { handoffCommand, parseCommand, reviewCommand } from './replies';
import { runCommand } from './run';

export function debateCommands(context: CliContext): Command[] {
  return [
    analyseCommand,
    handoffCommand,
    reviewCommand,
    parseCommand,
    runCommand,
    cycleCommand,
    finaliseCommand,
  ].map((command) => command(context));
}
