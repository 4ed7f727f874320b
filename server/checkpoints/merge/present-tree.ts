import fs from 'node:fs';
import path from 'node:path';
import { ABSENT, parentOf, type Entry } from '../tree/entries';
import { entryAfter, readEntry, type Reading } from '../tree/read-entry';

/**
 * The working directory as it is now, for one pass over it. Contents are hashed afresh.
 *
 * Paths are looked up in listings, for two reasons. Nothing is then seen through a symlink. And
 * where names ignore case, `Foo` is not taken to exist because the run renamed it to `foo`.
 */
export class PresentTree {
  private readonly listings = new Map<string, Set<string> | Entry>();

  constructor(private readonly workdir: string) {}

  entryAt(file: string): Entry {
    return this.read(file).entry;
  }

  read(file: string): Reading {
    const listing = this.listingOf(parentOf(file));
    if (!(listing instanceof Set)) return { entry: listing };
    if (!listing.has(path.posix.basename(file))) return { entry: ABSENT };
    return readEntry(path.join(this.workdir, file));
  }

  /** Undefined unless it is a real folder that can be listed. */
  namesIn(folder: string): string[] | undefined {
    const listing = this.listingOf(folder);
    return listing instanceof Set ? [...listing] : undefined;
  }

  isFolder(folder: string): boolean {
    return this.listingOf(folder) instanceof Set;
  }

  /** The folder's names or, if it has none to give, the entry that stands for all below it. */
  private listingOf(folder: string): Set<string> | Entry {
    const listing = this.listings.get(folder) ?? this.list(folder);
    this.listings.set(folder, listing);
    return listing;
  }

  private list(folder: string): Set<string> | Entry {
    if (folder !== '') {
      const entry = this.entryAt(folder);
      if (entry.kind === 'skipped' && entry.reason === 'unreadable') return entry;
      if (entry.kind !== 'folder') return ABSENT;
    }

    try {
      return new Set(fs.readdirSync(path.join(this.workdir, folder)));
    } catch (error) {
      return entryAfter(error);
    }
  }
}

/** True when `location` is a folder, and neither it nor anything above it is a symlink. */
export function isRealFolder(location: string): boolean {
  try {
    return fs.lstatSync(location).isDirectory() && fs.realpathSync(location) === location;
  } catch {
    return false;
  }
}
