import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { nameForFolder, type Project } from '@/server/config/project';
import type { Move } from './move';

/** A commit that has moves, or that has yet to be read for them. */
export interface Commit {
  id: string;
  moves: Move[];
  /** Whether its patch is wanted, or only its renames. Absent once it has been read. */
  unread?: 'patch' | 'names';
  failed?: boolean;
}

export interface History {
  gitFolder: string;
  stamp: string;
  /** Empty before the first commit. */
  head: string;
  since: string;
  /** Oldest first. */
  commits: Commit[];
}

/** What was not committed at one time. */
export interface Look {
  stamp: string;
  /** In milliseconds. */
  at: number;
  staged: Move[];
  /** The files and folders that differed from the last commit. */
  changed: string[];
  /** No tracked file was missing. */
  wasWhole: boolean;
}

interface Parts {
  history: History;
  look: Look;
  /** Until when a hook leaves git alone. */
  pause: number;
}

/** What git has said of a working directory, in the trust folder, so that a hook seldom starts git. */
export class Kept {
  readonly #stem: string;

  constructor(
    private readonly project: Project,
    folder: string,
  ) {
    this.#stem = path.join(project.trustFolder, 'moves', nameForFolder(folder));
  }

  get<Name extends keyof Parts>(name: Name): Parts[Name] | null {
    try {
      return JSON.parse(String(this.read(name))) as Parts[Name] | null;
    } catch {
      return null;
    }
  }

  set<Name extends keyof Parts>(name: Name, value: Parts[Name]): void {
    this.write(name, JSON.stringify(value));
  }

  read(name: keyof Parts | 'tracked'): Buffer | null {
    try {
      return readFileSync(`${this.#stem}.${name}`);
    } catch {
      return null;
    }
  }

  write(name: keyof Parts | 'tracked', text: string): void {
    if (!existsSync(this.project.trustFolder)) return;
    const file = `${this.#stem}.${name}`;
    try {
      mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      // By hand, so that a hook need not load `write-file-atomic`.
      writeFileSync(`${file}.${process.pid}`, text, { mode: 0o600 });
      renameSync(`${file}.${process.pid}`, file);
    } catch {
      // In a sandbox git is merely asked again.
    }
  }
}

/** Changes with every commit and every switch of branch. Without a reflog, only the index tells. */
export function stampOfHead(gitFolder: string): string {
  return stampOf(gitFolder, 'HEAD') + (stampOf(gitFolder, 'logs/HEAD') || stampOfIndex(gitFolder));
}

export function stampOfIndex(gitFolder: string): string {
  return stampOf(gitFolder, 'index');
}

function stampOf(gitFolder: string, name: string): string {
  const stats = statSync(path.join(gitFolder, name), { throwIfNoEntry: false });
  return stats ? `${stats.ino},${stats.size},${stats.mtimeMs};` : '';
}
