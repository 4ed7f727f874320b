import { existsSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '@/machines/group-by';

export interface Move {
  from: string;
  to: string;
  /** The file was renamed. Otherwise some of its lines went. */
  whole: boolean;
  /** Null while it is not committed. */
  commit: { id: string; at: string } | null;
}

type Step = Move & { order: number };

/** Follows files through the moves of a working directory, which are given oldest first. */
export class Moves {
  readonly #leaving: Map<string, Step[]>;
  readonly #arriving: Map<string, Step[]>;

  constructor(
    private readonly folder: string,
    moves: Move[],
  ) {
    const steps = moves.map((move, order) => ({ ...move, order }));
    this.#leaving = groupBy(steps, ({ from }) => from);
    this.#arriving = groupBy(steps, ({ to }) => to);
  }

  /** The files that have received any code. */
  destinations(): string[] {
    return [...this.#arriving.keys()];
  }

  /** The file itself, and every file from which code can have reached it. */
  originsOf(file: string): string[] {
    const origins = new Set([file]);
    for (const each of origins)
      for (const { from } of this.#arriving.get(each) ?? []) origins.add(from);
    return [...origins];
  }

  /** What a file, as it was at `since`, is called now, and the other files that its lines went to. */
  follow(file: string, since: string): { path: string; others: string[] } {
    let [name, order] = [file, -1];
    const left: Step[] = [];
    for (;;) {
      const steps = this.#stepsFrom(name, order, since);
      const rename = steps.find(({ whole }) => whole);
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
