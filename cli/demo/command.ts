import { Command } from 'commander';
import { lazy } from '../dlg-command';
import { port } from '../serve/command';

export function demoCommand(): Command {
  return new Command('demo')
    .description('open a throw-away sample project whose agents are scripted')
    .option('--port <number>', 'the first port to try (default: any free one)', port)
    .option('--no-browser', 'only print the address')
    .action(lazy(async () => (await import('./demo')).demo));
}
