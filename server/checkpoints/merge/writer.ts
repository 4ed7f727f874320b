import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';
import { readBlob } from '../storage/blobs';
import type { Journal } from '../storage/journals';
import { flush, type Store } from '../storage/layout';
import { loadPair } from '../storage/manifests';
import {
  ancestorsOf,
  changesBetween,
  hasContent,
  isSame,
  parentOf,
  type Change,
  type Entry,
} from '../tree/entries';
import { pace } from '../tree/pace';
import { readEntry } from '../tree/read-entry';
import { STAGING_PREFIX } from '../tree/walk';
import { swapsFolderAndFile } from './judge';
import { isRealFolder, PresentTree } from './present-tree';

const OWNER_ACCESS = 0o700;

export interface Outcome {
  /** The paths written or removed, each verified afterwards. */
  reverted: string[];
  /** Planned but not done: changed at the last moment, or not writable. Empty on success. */
  failed: { path: string; reason: string }[];
}

/**
 * Carries out a journal, taking each path from its step's `before` to its `after`. Every action
 * looks at the disk just before it writes, so the whole can be repeated after a crash at any point.
 */
export class MergeWriter {
  private readonly steps: Change[];
  private readonly staged = new Map<string, string>();
  private readonly errors = new Map<string, unknown>();

  constructor(
    private readonly store: Store,
    private readonly journal: Journal,
    { before, after } = journal.undo,
  ) {
    const [present, wanted] = loadPair(store, before, after);
    this.steps = changesBetween(present.entries, wanted.entries);
  }

  /** Writes all content to temporary files, so a full disk shows before any file is replaced. */
  async stage(): Promise<{ errors: unknown[] }> {
    await this.each(this.steps, (step) => this.openFolder(step));
    await this.each(this.steps, (step) => this.stageContent(step));
    return { errors: [...this.errors.values()] };
  }

  async abandon(): Promise<void> {
    await this.each(this.steps, (step) => this.discardStaged(step));
    await this.each(this.steps.toReversed(), (step) => this.setFolderMode(step.path, step.before));
  }

  async commit(): Promise<Outcome> {
    const deepestFirst = this.steps.toReversed();
    await this.each(deepestFirst, (step) => this.clear(step));
    await this.each(this.steps, (step) => this.place(step));
    await this.each(this.steps, (step) => this.discardStaged(step));
    await this.each(deepestFirst, ({ path, before, after }) => {
      this.setFolderMode(path, after.kind === 'folder' ? after : before);
    });

    const onePerFolder = new Map(this.steps.map((step) => [parentOf(step.path), step]));
    await this.each([...onePerFolder.values()], (step) => this.flushParent(step));
    return this.verify();
  }

  /** One path that cannot be written does not hold up the others. */
  private async each(steps: Change[], action: (step: Change) => void): Promise<void> {
    for (const step of steps) {
      await pace();
      try {
        action(step);
      } catch (error) {
        if (!this.errors.has(step.path)) this.errors.set(step.path, error);
      }
    }
  }

  private openFolder({ path, before }: Change): void {
    if (before.kind !== 'folder') return;
    this.setFolderMode(path, { ...before, mode: before.mode | OWNER_ACCESS });
  }

  private stageContent(step: Change): void {
    const { path: file, after } = step;
    if (!hasContent(after)) return;

    this.discardStaged(step);
    const [temporary] = this.stagingPlaces(file);
    if (!temporary) return;

    const content = readBlob(this.store, after, file);
    if (after.kind === 'symlink') {
      fs.symlinkSync(content, temporary);
    } else {
      fs.writeFileSync(temporary, content, { flag: 'wx', mode: 0o600 });
      flush(temporary);
      fs.chmodSync(temporary, after.mode);
    }
    this.staged.set(file, temporary);
  }

  private clear({ path: file, before, after }: Change): void {
    if (after.kind !== 'absent' && !swapsFolderAndFile(before, after)) return;
    if (hasContent(after) && !this.staged.has(file)) return;

    const now = this.recheck(file);
    // rmdir fails unless the folder is empty, which is the check that is wanted.
    if (now?.kind === 'folder' && before.kind === 'folder') fs.rmdirSync(this.locate(file));
    else if (now && hasContent(now) && isSame(now, before)) fs.unlinkSync(this.locate(file));
  }

  private place({ path: file, before, after }: Change): void {
    const now = after.kind === 'absent' ? undefined : this.recheck(file);
    if (!now) return;

    const wasCleared = now.kind === 'absent' && swapsFolderAndFile(before, after);
    if (!wasCleared && !isSame(now, before)) return;

    const temporary = this.staged.get(file);
    if (temporary) fs.renameSync(temporary, this.locate(file));
    else if (after.kind === 'folder' && now.kind === 'absent') {
      fs.mkdirSync(this.locate(file), OWNER_ACCESS);
    }
  }

  private discardStaged({ path: file, after }: Change): void {
    if (!hasContent(after)) return;
    for (const temporary of this.stagingPlaces(file)) {
      if (fs.lstatSync(temporary, { throwIfNoEntry: false })) fs.unlinkSync(temporary);
    }
  }

  private setFolderMode(folder: string, entry: Entry): void {
    const location = this.locate(folder);
    if (entry.kind === 'folder' && isRealFolder(location)) fs.chmodSync(location, entry.mode);
  }

  private flushParent({ path: file }: Change): void {
    const parent = this.locate(parentOf(file));
    if (isRealFolder(parent)) flush(parent);
  }

  private async verify(): Promise<Outcome> {
    const present = new PresentTree(this.journal.workdir);
    const reverted = new Set<string>();
    if (isRealFolder(this.journal.workdir)) {
      await this.each(this.steps, ({ path, after }) => {
        if (isSame(present.entryAt(path), after)) reverted.add(path);
      });
    }

    const failed = this.steps
      .filter(({ path }) => !reverted.has(path))
      .map(({ path }) => {
        const cause = this.errors.get(path) ?? 'It or its folder changed meanwhile.';
        return { path, reason: messageOf(cause) };
      });
    return { reverted: [...reverted], failed };
  }

  /** What is at the path now, or undefined if the way to it is no longer all real folders. */
  private recheck(file: string): Entry | undefined {
    if (!isRealFolder(this.locate(parentOf(file)))) return undefined;
    return readEntry(this.locate(file)).entry;
  }

  /** Nearest first. The file's own folder may be one that has yet to be made. */
  private stagingPlaces(file: string): string[] {
    const name = STAGING_PREFIX + sha256(this.journal.undo.before + file).slice(0, 24);
    const folders = [...ancestorsOf(file), ''].map((folder) => this.locate(folder));
    return folders.filter(isRealFolder).map((folder) => path.join(folder, name));
  }

  private locate(file: string): string {
    return path.join(this.journal.workdir, file);
  }
}
