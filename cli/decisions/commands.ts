import type { Command } from 'commander';
import type { CliContext } from '../context';
import { answerCommand } from './answer';
import { approveCommand } from './approve';
import { resolveCommand, ruleCommand } from './board';
import { decideCommand } from './decide';
import { implementCommand } from './implement';
import { placeCommand, refileCommand } from './place';
import { revertCommand } from './revert';
import { deferCommand, selectCommand } from './select';

export function decisionCommands(context: CliContext): Command[] {
  return [
    answerCommand,
    placeCommand,
    refileCommand,
    ruleCommand,
    resolveCommand,
    selectCommand,
    deferCommand,
    approveCommand,
    decideCommand,
    implementCommand,
    revertCommand,
  ].map((command) => command(context));
}
