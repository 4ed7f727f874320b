import path from 'node:path';
import { expectExplained, expectOrderly } from './checks';
import type { Child, Ending } from './child';
import type { Random } from './random';
import type { Launch, Trial } from './trial';
import { WRITES, type Write } from './writes';

/** `unanswered`: a process died, so the write may or may not have been made. */
type Outcome = 'done' | 'unanswered' | { failure: string };

interface McpAnswer {
  result?: { isError: boolean; content: { text: string }[] };
}

interface HttpFailure {
  detail?: string;
  fix?: string;
  error?: { message: string; data: { ledger: { fix: string } | null } };
}

/** Someone who writes to the ledger, one write at a time, through a process of their own. */
export abstract class Writer {
  readonly tally = { done: 0, unanswered: 0, failed: 0 };
  isWriting = false;
  protected child: Child | undefined;
  readonly #random: Random;
  readonly #killed = new WeakSet<Child>();

  constructor(
    protected readonly trial: Trial,
    readonly name: string,
    protected readonly launch?: Launch,
  ) {
    this.#random = trial.random.fork(name);
  }

  /** Makes a write of a random kind. It may fail only for `cause`. Says whether it was done. */
  async write(cause?: RegExp): Promise<boolean> {
    const mark = this.trial.newMark();
    const write = this.#random.pick(WRITES)(mark);

    this.isWriting = true;
    const outcome = await this.send(write);
    this.isWriting = false;

    this.tally[typeof outcome === 'string' ? outcome : 'failed'] += 1;
    if (outcome === 'done') this.trial.acknowledged.add(mark);
    if (typeof outcome === 'string') return outcome === 'done';

    const what = `${this.name} (${write.cli[0]})`;
    if (cause) expectExplained(this.trial, what, outcome.failure, cause);
    else this.trial.fault(`${what} failed:\n${outcome.failure}`);
    return false;
  }

  /** Says whether there was a process to kill. The next write starts another. */
  async kill(): Promise<boolean> {
    const { child } = this;
    if (!child) return false;

    this.#killed.add(child);
    return (await child.kill()).signal === 'SIGKILL';
  }

  async stop(cause = /$^/): Promise<void> {
    if (!this.child?.isRunning) return;
    expectOrderly(this.trial, this.name, await this.child.finish(), cause);
  }

  protected abstract send(write: Write): Promise<Outcome>;

  protected async outcomeOfEnding(child: Child): Promise<Outcome> {
    const { signal, stderr }: Ending = await child.ended;
    return signal && this.#killed.has(child) ? 'unanswered' : { failure: stderr };
  }
}

export class CliWriter extends Writer {
  protected async send({ cli }: Write): Promise<Outcome> {
    const child = (this.child = this.trial.start(cli, this.launch));
    const { status, stdout } = await child.finish();

    // What it printed is a promise too, even if it was killed before it could exit.
    const wasPromised = status === 0 || (status === null && stdout !== '');
    return wasPromised ? 'done' : this.outcomeOfEnding(child);
  }
}

export class McpWriter extends Writer {
  #requests = 0;

  protected async send({ mcp }: Write): Promise<Outcome> {
    if (!this.child?.isRunning) {
      this.child = this.trial.start(['mcp', '--tools', 'review,propose,logs,elen'], this.launch);
      await this.#call(this.child, 'initialize', {});
    }

    const { child } = this;
    const answer = await this.#call(child, 'tools/call', mcp);
    if (!answer) return this.outcomeOfEnding(child);
    if (answer.result?.isError === false) return 'done';
    return { failure: answer.result?.content[0]?.text ?? JSON.stringify(answer) };
  }

  #call(child: Child, method: string, params: object): Promise<McpAnswer | undefined> {
    this.#requests += 1;
    return child.ask({ jsonrpc: '2.0', id: this.#requests, method, params });
  }
}

export class HttpWriter extends Writer {
  constructor(
    trial: Trial,
    name: string,
    private readonly address: () => string | undefined,
  ) {
    super(trial, name);
  }

  protected async send({ http }: Write): Promise<Outcome> {
    const address = this.address();
    if (!address) return 'unanswered';

    this.child ??= this.trial.startNode([path.join(import.meta.dirname, 'http-relay.mjs')]);
    const request = { url: address + http.path, body: http.body };
    const answer = await this.child.ask<{ status: number; text: string }>(request);
    if (!answer) return this.outcomeOfEnding(this.child);

    const { status, text } = answer;
    if (status === 0) return 'unanswered';
    if (status === 200) return 'done';
    if (!text.startsWith('{')) return { failure: text };

    const { detail, fix, error } = JSON.parse(text) as HttpFailure;
    return { failure: `${detail ?? error?.message}\n${fix ?? error?.data.ledger?.fix ?? ''}` };
  }
}
