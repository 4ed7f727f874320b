import { setImmediate as nextTurn } from 'node:timers/promises';

/** Between two turns of the event loop, in which a signal or a message to stop can be heard. */
const SLICE_MS = 50;

/** How far long work has come. `doing` is our own phrase, never a user's text. */
export interface Progress {
  doing: string;
  done?: number;
  total?: number;
  /** False once stopping would leave things worse than finishing. */
  canStop: boolean;
}

/** What long work calls as it goes: to say how far it is, and to be stopped where that is safe. */
export class Pace {
  #doing = '';
  #sliceEnd = 0;
  #canStop = true;

  constructor(
    readonly signal: AbortSignal,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  get isStopped(): boolean {
    return this.#canStop && this.signal.aborted;
  }

  /** Throws if the work is to stop. It is cheap enough to call for each event. */
  async step(doing: string, done?: number, total?: number): Promise<void> {
    if (doing === this.#doing && performance.now() < this.#sliceEnd) return;

    this.#doing = doing;
    this.onProgress({ doing, done, total, canStop: this.#canStop });
    await this.heed();
  }

  /** The same within one step, which may be long itself. */
  async tick(): Promise<void> {
    if (performance.now() >= this.#sliceEnd) await this.heed();
  }

  /** Throws if the work is to stop, however lately that was asked. */
  async heed(): Promise<void> {
    // The first turn may end before the event loop has looked for signals and messages.
    await nextTurn();
    await nextTurn();
    this.#sliceEnd = performance.now() + SLICE_MS;
    if (this.isStopped) throw this.signal.reason;
  }

  /** From here on, the work goes to its end whatever is asked. */
  mustFinish(): void {
    this.#canStop = false;
  }
}
