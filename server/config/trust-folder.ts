import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { isFolder, realFolder, withAncestors } from '@/server/folders';
import { holds } from '@/server/store/tips';
import {
  headIn,
  isRenamedBeside,
  isSameMark,
  locationIn,
  markOf,
  tagIn,
  type FolderMark,
  type KnownLocation,
} from './locations';
import { moveBetween, type FolderMove } from './moves';

interface Place {
  root: string;
  ledgerFile: string;
}

/**
 * A trust folder keeps the name that it was given, and follows its project. `named` is the one that
 * a new project at this path would get. `known` is not called for a project that has never moved.
 */
export function findTrustFolder(
  place: Place,
  named: string,
  known: () => KnownLocation[],
): { trustFolder: string; moves: FolderMove[] } {
  const { root } = place;
  const mark = markOf(root);
  const isUnchanged = (each: KnownLocation): boolean =>
    each.root === root && isSameMark(each.mark, mark);

  const own = locationIn(named);
  if (own && isUnchanged(own)) return { trustFolder: named, moves: own.moves };

  const latestFirst = known().toSorted((first, second) => second.notedAt - first.notedAt);
  const theirs = latestFirst.filter((each) => isTrustFolderOf(place, each, mark));
  // Of the signs, the folder's own mark is the surest, and its age the weakest.
  const found =
    theirs.find(isUnchanged) ??
    theirs.find((each) => isSameMark(each.mark, mark)) ??
    theirs.find((each) => hasLedgerOf(each, place)) ??
    theirs[0];
  if (!found) return { trustFolder: firstUnclaimed(named), moves: [] };

  const moves = found.root === root ? found.moves : [...found.moves, moveBetween(found.root, root)];
  return { trustFolder: found.trustFolder, moves };
}

/** A path alone proves nothing: the project may have moved on, and another folder taken its place. */
export function isTrustFolderOf(
  place: Place,
  was: KnownLocation,
  mark = markOf(place.root),
): boolean {
  // Earlier releases wrote the path down in the case in which it was typed.
  const isRespelt = (): boolean =>
    was.root.toLowerCase() === place.root.toLowerCase() && realFolder(was.root) === place.root;
  return was.root === place.root || isRespelt()
    ? isStillAt(was, place, mark)
    : hasMovedTo(was, place, mark);
}

function isStillAt(was: KnownLocation, place: Place, mark?: FolderMark): boolean {
  if (!was.mark) return isOlderThan(was, mark) || hasLedgerOf(was, place);

  // A restored disk gives the folder another mark, and so does each mount of some file systems.
  return isSameMark(was.mark, mark) || (hasLedgerOf(was, place) && !isRenamedBeside(was));
}

function hasMovedTo(was: KnownLocation, place: Place, mark?: FolderMark): boolean {
  if (!was.mark) {
    if (!hasLedgerOf(was, place) || hasLedgerOf(was, was)) return false;
    // The original is still at the old path if it has only lost its ledger.
    if (isOlderThan(was, mark) && !isOlderThan(was, markOf(was.root))) return true;
  } else if (was.mark.inode === mark?.inode) {
    // A snapshot has its original's inode. Not every file system knows a time of birth.
    const hasLeft = markOf(was.root)?.inode !== mark.inode;
    if (hasLeft && ((mark.born !== '0' && isSameMark(was.mark, mark)) || hasLedgerOf(was, place)))
      return true;
  }
  // On one disk a move keeps the mark, so there another mark means a copy.
  return (
    hasLedgerOf(was, place) &&
    diskOf(was.root) !== diskOf(place.root) &&
    !(existsSync(was.root) && isStillAt(was, was, markOf(was.root)))
  );
}

/** Its ledger, or a copy of that. */
function hasLedgerOf({ mark, tag, trustFolder }: KnownLocation, { ledgerFile }: Place): boolean {
  if (mark) return tag === tagIn(path.dirname(ledgerFile));

  const head = existsSync(ledgerFile) && headIn(trustFolder);
  return Boolean(head && holds(ledgerFile, head) === true);
}

/** A folder that was made after the project was last used is not the project's. */
function isOlderThan({ notedAt }: KnownLocation, mark?: FolderMark): boolean {
  return mark !== undefined && Number(BigInt(mark.born) / 1_000_000n) <= notedAt;
}

function diskOf(folder: string): number {
  return statSync(withAncestors(folder).find(isFolder) ?? folder).dev;
}

/** The project that this path named may have moved on, and taken the name along. */
function firstUnclaimed(named: string): string {
  let folder = named;
  for (let count = 2; locationIn(folder); count++) folder = `${named}-${count}`;
  return folder;
}
