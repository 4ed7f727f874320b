import { existsSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '@/machines/group-by';
import { isOfKind } from '../kinds';
import { withFoldersAbove } from '../patterns';

export interface Move {
  from: string;
  to: string;
  /** The file was renamed. Otherwise some of its lines went. */
  whole: boolean;
  /** It follows the moves of its files. */
  isFolder?: boolean;
  /** Null while it is not committed. */
  commit: { id: string; at: string } | null;
}

type Step = Move & { order: number };

/** Follows files and folders through the moves of a working directory, which are given oldest first. */
export class Moves {
  readonly #leaving: Map<string, Step[]>;
  readonly #arriving: Map<string, Step[]>;
  readonly #folders: Record<'from' | 'to', Map<string, Step[]>>;

  constructor(
    private readonly folder: string,
    moves: Move[],
  ) {
    const all = moves.map((move, order) => ({ ...move, order }));
    const steps = all.filter(({ from, to, isFolder }) => !isFolder && isOfKind(to, from));
    this.#leaving = groupBy(steps, ({ from }) => from);
    this.#arriving = groupBy(steps, ({ to }) => to);
    const folders = all.filter(({ isFolder }) => isFolder);
    this.#folders = {
      from: groupBy(folders, ({ from }) => from),
      to: groupBy(folders, ({ to }) => to),
    };
  }

  /** The files that have received any code. */
  destinations(): string[] {
    return [...this.#arriving.keys()];
  }

  /** The file itself, and every file from which code can have reached it. */
  originsOf(file: string): string[] {
    // Only ever to an earlier step of a folder, or two of them could lengthen a name without end.
    const origins = new Map([[file, Infinity]]);
    for (const [each, before] of origins) {
      for (const { from } of this.#arriving.get(each) ?? [])
        if (!origins.has(from)) origins.set(from, before);
      for (const { from, order } of this.#withFolder(each, 'to'))
        if (order < before && !origins.has(from)) origins.set(from, order);
    }
    return [...origins.keys()];
  }

  /** What a file, as it was at `since`, is called now, and the other files that its lines went to. */
  follow(file: string, since: string): { path: string; others: string[] } {
    let [name, order] = [file, -1];
    const left: Step[] = [];
    for (;;) {
      const steps = this.#stepsFrom(name, order, since);
      const [rename] = [...steps, ...this.#withFolder(name, 'from')]
        .filter((step) => step.whole && step.order > order)
        .sort((a, b) => a.order - b.order);
      left.push(...steps.filter((step) => !step.whole));
      if (!rename) break;
      [name, order] = [rename.to, rename.order];
    }

    const reached = new Set(left);
    for (const { to, order } of reached)
      for (const step of this.#stepsFrom(to, order, since)) reached.add(step);
    const others = new Set([...reached].map(({ to }) => to));
    return { path: name, others: [...others].filter((other) => other !== name) };
  }

  /** The steps that a name takes with a folder which is no longer there. */
  #withFolder(name: string, end: 'from' | 'to'): Step[] {
    return withFoldersAbove(name)
      .flatMap((folder) => this.#folders[end].get(folder) ?? [])
      .filter(({ from }) => !existsSync(path.join(this.folder, from)))
      .map((step) => {
        const rest = name.slice(step[end].length);
        return { ...step, from: step.from + rest, to: step.to + rest };
      });
  }

  /** An older move concerns an earlier file of that name, unless it was made on another branch. */
  #stepsFrom(file: string, after: number, since: string): Step[] {
    // Git counts in whole seconds.
    const isOlder = ({ commit }: Step): boolean =>
      commit !== null && commit.at.slice(0, 19) < since.slice(0, 19);
    return (this.#leaving.get(file) ?? []).filter(
      (step) => step.order > after && !(isOlder(step) && existsSync(path.join(this.folder, file))),
    );
  }
}
