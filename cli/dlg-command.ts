import { Command } from 'commander';
import type { Project } from '@/server/config/project';
import type { CliContext } from './context';
import type { Session } from './session';

/** Commander's command, with what nearly every one of ours has. */
export class DlgCommand extends Command {
  constructor(
    name: string,
    private readonly context: CliContext,
  ) {
    super(name);
  }

  examples(...commandLines: string[]): this {
    const lines = commandLines.map((line) => `  ${line}`);
    return this.addHelpText('after', ['', 'Examples:', ...lines].join('\n'));
  }

  /** An action that is given the project's ledger, and then the arguments and the options. */
  connected<Typed extends unknown[]>(
    work: (session: Session, ...typed: Typed) => Promise<void>,
  ): this {
    return this.action((...typed: Typed) =>
      this.context.connected((session) => work(session, ...typed)),
    );
  }

  /** The same for an action that needs only the project, and opens no session. */
  inProject<Typed extends unknown[]>(
    work: (project: Project, ...typed: Typed) => Promise<void>,
  ): this {
    return this.action(async (...typed: Typed) => work(await this.context.project(), ...typed));
  }
}

/** A function that is imported when it is called, so that no other command waits for it. */
export function lazy<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<void> | void>,
): (...args: Args) => Promise<void> {
  return async (...args) => (await load())(...args);
}
