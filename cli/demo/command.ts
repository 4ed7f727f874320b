import { Command } from 'commander';
import { port } from '../serve/command';
import type { ServeOptions } from '../serve/serve';

export function demoCommand(): Command {
  return new Command('demo')
    .description('open a throw-away sample project whose agents are scripted')
    .option('--port <number>', 'the first port to try (default: any free one)', port)
    .option('--no-browser', 'only print the address')
    .action(async (options: ServeOptions) => {
      const { demo } = await import('./demo');
      await demo(options);
    });
}
