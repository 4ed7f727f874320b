import { devNull, homedir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';

const TIMEOUT_MS = 30_000;

/** Both are null outside a repository or without git. */
export interface Head {
  /** Null when HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

interface Repository {
  /** The way from the repository's top to the folder: '' or 'a/b/'. */
  prefix: string;
  /** Lowest precedence first. */
  excludeFiles: string[];
  /** From the folder. */
  trackedDespiteRules: string[];
  ignoresCase: boolean;
}

interface RunOptions {
  env?: Record<string, string>;
  input?: string | Buffer;
  timeout?: number;
}

export async function readHead(folder: string): Promise<Head> {
  const [branch, commit] = await Promise.all([
    git(folder, ['symbolic-ref', '--quiet', 'HEAD']),
    git(folder, ['rev-parse', '--quiet', '--verify', 'HEAD']),
  ]);
  return { branch: branch?.replace(/^refs\/heads\//, '') ?? null, commit };
}

export function hasHeadMoved(from: Head, to: Head): boolean {
  return from.commit !== to.commit || from.branch !== to.branch;
}

export async function readRepository(folder: string): Promise<Repository | null> {
  const prefix = await git(folder, ['rev-parse', '--show-prefix']);
  if (prefix === null) return null;

  const [configured, local, tracked, ignoreCase] = await Promise.all([
    git(folder, ['config', '--path', 'core.excludesFile']),
    git(folder, ['rev-parse', '--git-path', 'info/exclude']),
    git(folder, ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']),
    git(folder, ['config', '--bool', 'core.ignoreCase']),
  ]);
  const configHome = process.env.XDG_CONFIG_HOME || path.join(homedir(), '.config');
  const files = [configured ?? path.join(configHome, 'git', 'ignore'), local];

  return {
    prefix,
    excludeFiles: files.filter((file) => file !== null).map((file) => path.resolve(folder, file)),
    trackedDespiteRules: splitOnNul(tracked),
    ignoresCase: ignoreCase === 'true',
  };
}

/** Whether anything in the folder is uncommitted, or null where git cannot say. */
export async function isDirty(folder: string): Promise<boolean | null> {
  const options = ['--no-renames', '--untracked-files=normal', '--ignore-submodules=dirty'];
  const args = ['status', '--porcelain', ...options, '--', '.'];

  const status = await git(folder, args, await filterSettings(folder));
  return status === null ? null : status !== '';
}

/** To compare a file, git would run the filter programs that these name. */
export async function filterSettings(folder: string): Promise<string[]> {
  return splitOnNul(
    await git(folder, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']),
  );
}

/** Asks git without letting it write, fetch or start a program. Null when it gives no answer. */
export function git(
  cwd: string,
  args: string[],
  blanked: string[] = [],
  withinMs = TIMEOUT_MS,
): Promise<string | null> {
  const env: Record<string, string> = { GIT_CONFIG_COUNT: String(blanked.length) };
  for (const [index, setting] of blanked.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = setting;
    env[`GIT_CONFIG_VALUE_${index}`] = '';
  }
  return runGit(cwd, args, { env, timeout: Math.min(withinMs, TIMEOUT_MS) }).catch(() => null);
}

/** Runs git with no hook and no network. Throws, in git's words, if it fails. */
export async function runGit(
  cwd: string,
  args: string[],
  { env, input = '', timeout = TIMEOUT_MS }: RunOptions = {},
): Promise<string> {
  // An inherited GIT_DIR or GIT_INDEX_FILE, as in a hook, would point at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const quiet = ['--no-optional-locks', '-c', 'core.fsmonitor=', '-c', `core.hooksPath=${devNull}`];

  const { failed, stdout, stderr, shortMessage } = await execa('git', [...quiet, ...args], {
    cwd,
    env: Object.fromEntries([...inherited, ...Object.entries({ GIT_ALLOW_PROTOCOL: '', ...env })]),
    extendEnv: false,
    input,
    timeout,
    reject: false,
  });
  if (failed) throw new Error(stderr || shortMessage);
  return stdout;
}

export function splitOnNul(output: string | null): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}
