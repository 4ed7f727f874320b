import { groupsOf } from '@/machines/group-by';
import { isUnder } from '../patterns';
import type { Move } from './move';

/**
 * Git knows only files. Most of those that left each of these folders in one change kept their places
 * under another, so it has been renamed if it is then gone. Inner folders come first.
 */
export function folderMovesIn(change: Move[]): Move[] {
  const votes = change.filter(({ whole }) => whole).flatMap(foldersOf);
  return groupsOf(votes, ({ from }) => from)
    .flatMap((leaving) =>
      groupsOf(leaving, ({ to }) => to)
        .filter((same) => same.length * 2 > leaving.length)
        .map(([move]) => ({ ...move, isFolder: true }))
        .filter(({ from, to }) => !isUnder(to, from)),
    )
    .sort((a, b) => b.from.length - a.from.length);
}

/** Each folder above the old name, with its counterpart above the new one, or else with the top. */
function foldersOf(move: Move): Move[] {
  const names = move.from.split('/');
  return names.slice(1).map((_, index) => {
    const from = names.slice(0, index + 1).join('/');
    const rest = move.from.slice(from.length);
    return { ...move, from, to: move.to.endsWith(rest) ? move.to.slice(0, -rest.length) : '' };
  });
}
