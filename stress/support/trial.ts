import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Sandbox } from '@/e2e/support/sandbox';
import { mintKey } from '@/server/config/keys';
import { projectAt } from '@/server/config/project';
import { Database } from '@/server/store/sqlite/database';
import { Child, type Ending } from './child';
import { Random } from './random';
import type { Share } from './share';

export interface Options {
  seed: string;
  short: boolean;
  mounts: boolean;
  verbose: boolean;
  cli?: string;
  kills?: number;
}

export type Scenario = (trial: Trial, share: Share) => Promise<void>;

export interface Launch {
  cwd?: string;
  env?: Record<string, string>;
  /** For a command that is run to its end. */
  input?: string;
}

/** One scenario's project, the processes that it starts, and what they have been promised. */
export class Trial {
  readonly sandbox = new Sandbox();
  readonly random: Random;
  /** For the run's own files, which must stay writable when the project's disk is not. */
  readonly scratch = mkdtempSync(path.join(tmpdir(), 'dlg-stress-'));
  /** The marks of the writes that were reported as done. */
  acknowledged = new Set<string>();
  /** What every process from now on is started through, and as whom. */
  confinement: { prefix?: string[]; uid?: number; gid?: number } = {};
  faults = 0;
  /** Printed together at its end, since trials run side by side. */
  readonly lines: string[] = [];

  readonly #children = new Set<Child>();
  readonly #undoings: (() => void)[] = [];
  readonly #keys = new Map<string, string>();
  #marks = 0;

  constructor(
    private readonly name: string,
    readonly options: Options,
  ) {
    this.random = new Random(`${options.seed}/${name}`);
    this.sandbox.cli = options.cli ?? this.sandbox.cli;
    process.once('exit', this.#tidy);
  }

  /** How many, in a full run and in a short one. */
  count(full: number, short: number): number {
    return this.options.short ? short : full;
  }

  /** All of them in a full run, and in a short one a few that the seed chooses. */
  some<T>(cases: T[], short: number): T[] {
    return this.random.shuffled(cases).slice(0, this.count(cases.length, short));
  }

  /** A word by which one write is found again. */
  newMark(): string {
    this.#marks += 1;
    return `mark${this.#marks}x`;
  }

  say(line: string): void {
    this.lines.push(`  ${line.trim().replaceAll('\n', '\n      ')}`);
  }

  fault(line: string): void {
    this.faults += 1;
    // At once, so that a run which is stopped has still told of it.
    console.log(`\nFAULT in ${this.name}: ${line.trim()}`);
  }

  /** Gives the project a key, with which its commands then run as the person's. */
  async signIn(root = this.sandbox.root): Promise<void> {
    const { secret } = await mintKey(projectAt(root, this.sandbox.env), { name: 'stress' });
    this.#keys.set(root, secret);
  }

  startNode(args: string[], { cwd = this.sandbox.root, env }: Launch = {}): Child {
    const { prefix = [], ...user } = this.confinement;
    const child = new Child([...prefix, process.execPath, ...args], {
      ...user,
      cwd,
      env: {
        ...this.sandbox.env,
        DLG_KEY: this.#keys.get(cwd),
        ...env,
      } as unknown as NodeJS.ProcessEnv,
    });

    this.#children.add(child);
    void child.ended.then(() => this.#children.delete(child));
    return child;
  }

  start(args: string[], launch?: Launch): Child {
    return this.startNode([this.sandbox.cli, ...args], launch);
  }

  dlg(args: string[], launch?: Launch): Promise<Ending> {
    return this.start(args, launch).finish(launch?.input);
  }

  /** Returns its output. A failure ends the scenario. */
  async succeed(args: string[], launch?: Launch): Promise<string> {
    const { status, stdout, stderr } = await this.dlg(args, launch);
    if (status !== 0) throw new Error(`dlg ${args.join(' ')} failed:\n${stderr}${stdout}`);
    return stdout;
  }

  /** Reads the ledger's file, so as not to take the product's word. */
  rows<Row>(sql: string, root = this.sandbox.root): Row[] {
    const file = projectAt(root, this.sandbox.env).ledgerFile;
    // One that could write would tidy the write-ahead log up as it closed, which is the product's job.
    const db = new Database(file, { fileMustExist: true, readonly: true });
    try {
      return db.prepare<[], Row>(sql).all();
    } finally {
      db.close();
    }
  }

  /** Returns the way back to this moment. No process may have the project open. */
  snapshot(): () => void {
    const { folder } = this.sandbox;
    const saved = mkdtempSync(path.join(this.scratch, 'snapshot-'));
    const acknowledged = [...this.acknowledged];
    const whole = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };
    cpSync(folder, saved, whole);

    return () => {
      for (const name of readdirSync(folder)) rmSync(path.join(folder, name), { recursive: true });
      cpSync(saved, folder, whole);
      this.acknowledged = new Set(acknowledged);
    };
  }

  /** Runs when the trial ends, however it does. */
  undoAtEnd(undo: () => void): void {
    this.#undoings.unshift(undo);
  }

  async end(): Promise<void> {
    await Promise.all([...this.#children].map((child) => child.kill()));
    process.off('exit', this.#tidy);
    this.#tidy();
  }

  readonly #tidy = (): void => {
    for (const child of this.#children) void child.kill();
    for (const undo of this.#undoings) undo();
    this.sandbox.remove();
    rmSync(this.scratch, { recursive: true, force: true });
  };
}
