import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { SpawnOptionsWithoutStdio } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 120_000;

export interface Ending {
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

/** A process that the run started. Only such a one is ever sent a signal. */
export class Child {
  readonly ended: Promise<Ending>;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string, undefined>;

  constructor([program = '', ...args]: string[], options: SpawnOptionsWithoutStdio) {
    this.#process = spawn(program, args, options);
    const { stdin, stdout, stderr } = this.#process;
    const output = { stdout: '', stderr: '' };

    stdin.on('error', () => undefined);
    stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
    stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
    this.#lines = createInterface({ input: stdout })[Symbol.asyncIterator]();

    this.ended = new Promise((resolve) => {
      this.#process.on('error', (error) => (output.stderr += error.message));
      this.#process.on('close', (status, signal) => resolve({ status, signal, ...output }));
    });
  }

  get isRunning(): boolean {
    return this.#process.exitCode === null && this.#process.signalCode === null;
  }

  /** Undefined once its output has ended. */
  async nextLine(): Promise<string | undefined> {
    return (await this.#lines.next()).value;
  }

  /** Sends a line of JSON, and reads one. Undefined if the process ends first. */
  async ask<Answer>(question: object): Promise<Answer | undefined> {
    this.#process.stdin.write(`${JSON.stringify(question)}\n`);
    const line = await this.nextLine();
    return line === undefined ? undefined : (JSON.parse(line) as Answer);
  }

  finish(input?: string): Promise<Ending> {
    this.#process.stdin.end(input);
    return this.ended;
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<Ending> {
    this.#process.kill(signal);
    return this.ended;
  }
}

/** Whether any of them still runs. A zombie, which only waits to be collected, does not. */
export function anyRuns(pids: string[]): boolean {
  if (pids.length === 0) return false;

  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', pids.join(',')], { encoding: 'utf8' });
  return /^\s*[^Z\s]/m.test(stdout);
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(50);
  }
}
