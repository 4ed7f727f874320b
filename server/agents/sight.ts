import { oneLine, printable } from './output-text';

/** How the agent's attempts to read the code went: its commands, file reads and searches. */
export class Sight {
  private hasSeen = false;
  private firstCause: string | null = null;

  succeeded(): void {
    this.hasSeen = true;
  }

  failed(cause: string): void {
    this.firstCause ??= oneLine(cause) || 'The tool gave no reason.';
  }

  /** A search that finds nothing and a test that fails exit with an error too, yet they did look. */
  ranCommand(exitCode: number, output: string): void {
    if (exitCode === 0) return this.succeeded();

    const lines = printable(output.slice(0, 4000))
      .split('\n')
      .filter((line) => line.trim());
    const neverRan = exitCode < 0 || SANDBOX_FAULT.test(lines[0] ?? '');
    const onlyComplained = lines.length > 0 && lines.every((line) => NO_ACCESS.test(line));

    if (neverRan || onlyComplained) this.failed(lines.join(' '));
    else this.succeeded();
  }

  get wasTried(): boolean {
    return this.hasSeen || this.firstCause !== null;
  }

  /** The first cause, if there were attempts and all of them failed. */
  get lostBecause(): string | null {
    return this.hasSeen ? null : this.firstCause;
  }
}

export const SANDBOX_FAULT =
  /^(bwrap|sandbox-exec|windows sandbox|execution error)\b|^thread .* panicked at .*sandbox|^(error|failed)\b.*\b(sandbox|landlock|seccomp)\b/i;
const NO_ACCESS =
  /permission denied|operation not permitted|access is denied|no such file or directory|: (command )?not found|not a git repository/i;
