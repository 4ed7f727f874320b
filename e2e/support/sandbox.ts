import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa, execaSync, type Options } from 'execa';
import which from 'which';
import { projectAt } from '@/server/config/project';

export const BUILT_CLI = path.resolve(import.meta.dirname, '../../dist/dlg.js');

/** All that is on the PATH, so that the developer's own agent CLIs are out of reach. */
const PROGRAMS = ['git', 'sh', 'ps', 'sleep', 'cat', 'env'];

/** A git repository with a home folder, PATH and settings of its own, and the built CLI. */
export class Sandbox {
  readonly folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'dlg-e2e-')));
  readonly root = path.join(this.folder, 'shop');
  readonly home = path.join(this.folder, 'home');
  /** The one folder on the PATH. Put a stand-in CLI here to have it detected. */
  readonly bin = path.join(this.folder, 'bin');
  /** The script that `dlg` runs. Point it at an installed copy to test that instead. */
  cli = BUILT_CLI;
  node = process.execPath;
  /** The whole environment of every process started from now on. */
  readonly env: Record<string, string> = {
    HOME: this.home,
    PATH: this.bin,
    DLG_CONFIG: path.join(this.home, 'dlg', 'config.json'),
  };

  constructor() {
    for (const folder of [this.root, this.home, this.bin]) mkdirSync(folder);

    symlinkSync(process.execPath, path.join(this.bin, 'node'));
    for (const program of PROGRAMS) {
      const found = which.sync(program, { nothrow: true });
      if (found) symlinkSync(found, path.join(this.bin, program));
    }

    this.git('init', '--initial-branch=main');
    this.git('config', 'user.name', 'Test');
    this.git('config', 'user.email', 'test@example.com');
    this.commit({ 'README.md': '# Shop\n' });
  }

  get project() {
    return projectAt(this.root, this.env);
  }

  /** Runs the built CLI in the repository. A failure is a result too: check `exitCode`. */
  dlg(...args: string[]) {
    return this.dlgWith({}, ...args);
  }

  dlgWith(options: Pick<Options, 'cwd' | 'env' | 'input'>, ...args: string[]) {
    return this.run(this.node, [this.cli, ...args], options);
  }

  /** Runs a command line as a user would paste it, into a terminal that is in another folder. */
  paste(commandLine: string) {
    return this.run('sh', ['-c', commandLine], { cwd: this.home });
  }

  git(...args: string[]) {
    return execaSync('git', args, { cwd: this.root, env: this.env, extendEnv: false }).stdout;
  }

  write(files: Record<string, string>) {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.root, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  }

  commit(files: Record<string, string>) {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--message', 'Add files');
  }

  read(name: string) {
    return readFileSync(path.join(this.root, name), 'utf8');
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private run(program: string, args: string[], options: Pick<Options, 'cwd' | 'env' | 'input'>) {
    return execa(program, args, {
      cwd: options.cwd ?? this.root,
      env: { ...this.env, ...options.env },
      input: options.input ?? '',
      extendEnv: false,
      reject: false,
      // After execa's own 5 seconds, a server on a busy machine has not yet taken its last backup.
      forceKillAfterDelay: 60_000,
    });
  }
}
