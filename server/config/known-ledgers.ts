import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { BY_THE_COMMAND } from './journal';
import { writePrivateJson } from './json-file';
import { layerFileOf } from './layer-file';
import { readLayer, updateLayer } from './layers';
import {
  isSameMark,
  locationFileIn,
  locationIn,
  locationsIn,
  markOf,
  tagFileIn,
  tagIn,
  type Location,
} from './locations';
import { whereNow, type FolderMove } from './moves';
import type { Project } from './project';
import type { Layer } from './schema';
import { isTrustFolderOf } from './trust-folder';

export type LedgerLocation = Pick<Location, 'name' | 'root' | 'ledgerFile'>;

/** Writes down where the project is, so that it is known again after a move. */
export async function noteLocation(project: Project): Promise<void> {
  const { name, root, ledgerFile, ledgerFolder, trustFolder, moves } = project;
  const was = locationIn(trustFolder);
  const mark = markOf(root);
  if (
    !mark ||
    (was?.root === root && isSameMark(was.mark, mark) && was.tag === tagIn(ledgerFolder))
  )
    return;

  // A process from before a move must not call the trust folder back.
  if (hasMovedOn(project)) return;
  if (was && was.root !== root && moves.length <= was.moves.length) return;

  try {
    await moveSettings(project, moves.slice(was?.moves.length));

    // A new one, because this folder may be a copy, with its original's tag.
    const tag = randomUUID();
    const location: Location = { name, root, ledgerFile, mark, tag, notedAt: Date.now(), moves };
    await writePrivateJson(locationFileIn(trustFolder), location);
    if (existsSync(ledgerFolder)) await writePrivateJson(tagFileIn(ledgerFolder), tag);
  } catch {
    // In an agent's sandbox the trust folder is read-only, and that is no fault.
  }
}

/** For a process that lives long: whether the folder at the project's path is no longer the project. */
export function hasMovedOn(project: Project): boolean {
  const was = locationIn(project.trustFolder);
  return was !== null && !isTrustFolderOf(project, was);
}

/** The user's ledgers. */
export function knownLedgers(project: Project): LedgerLocation[] {
  const all = locationsIn(path.dirname(project.trustFolder));
  const byRoot = new Map(
    all.map(({ name, root, ledgerFile }) => [root, { name, root, ledgerFile }]),
  );
  return [...byRoot.values()];
}

/** The trust folders of other folders that were at this path, and have not been seen elsewhere. */
export function trustFoldersLeftAt({ root, trustFolder }: Project): string[] {
  return locationsIn(path.dirname(trustFolder))
    .filter((each) => each.root === root && each.trustFolder !== trustFolder)
    .sort((first, second) => second.notedAt - first.notedAt)
    .map((each) => each.trustFolder);
}

async function moveSettings(project: Project, moves: FolderMove[]): Promise<void> {
  if (moves.length === 0) return;

  const moved = (layer: Layer): Layer =>
    Object.fromEntries(
      (['workdir', 'codex_plain_folder'] as const).flatMap((key) => {
        const now = layer[key] && whereNow(moves, layer[key], 0);
        return now === layer[key] ? [] : [[key, now]];
      }),
    );
  const file = layerFileOf(project, 'project');
  if (Object.keys(moved(readLayer(file))).length > 0)
    await updateLayer(file, moved, BY_THE_COMMAND);
}
