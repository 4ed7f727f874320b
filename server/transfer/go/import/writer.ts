import type { RoundContext } from '@/machines/round/context';
import { roundStateOf } from '@/server/debate/dossier';
import { streamOfProblem } from '@/server/problems/find';
import type { QuoteCheck } from '@/server/problems/quotes/types';
import type { Draft } from '@/server/store/append';
import type { EventType } from '@/server/store/event';
import type { NumberKind } from '@/server/store/numbers';
import type { RowsTransaction } from '@/server/store/store';
import { derivedUid, type Numbers, type SourceProblem } from './identities';

/** The files have moved on since, so a check now would blame the wrong author. */
export const NOT_CHECKED: QuoteCheck = {
  result: 'notCheckable',
  path: null,
  line: null,
  detail: 'imported, and not checked',
};

/** When and by whom, in the source. Without an author, it was the person. */
export interface Source {
  created_at: string;
  author?: string;
}

/** Something to write, and the moment at which it belongs among the others. */
export interface Step {
  at: string;
  write: () => Promise<unknown>;
}

/** Writes one source problem's records as events, which the charts check like any others. */
export class ProblemWriter {
  readonly warnings: string[] = [];

  constructor(
    readonly tx: RowsTransaction,
    readonly source: SourceProblem,
    readonly numbers: Numbers,
  ) {}

  uidOf(what: string, ...ids: number[]): string {
    return derivedUid(this.source.uid, what, ...ids);
  }

  identityOf(kind: NumberKind, { id }: { id: number }): { uid: string; number: number } {
    return { uid: this.uidOf(kind, id), number: this.numbers.of(kind, id) };
  }

  /** Null for one that the source has deleted. */
  alternativeUid(id: number | null): string | null {
    const exists = id !== null && this.source.alternatives.some((row) => row.id === id);
    return exists ? this.uidOf('alternative', id) : null;
  }

  async round(): Promise<RoundContext> {
    return (await roundStateOf(this.tx.rows, this.source)).context;
  }

  async append<Data, TextName extends string>(
    eventType: EventType<Data, TextName>,
    { created_at, author = 'user' }: Source,
    draft: NoInfer<Omit<Draft<Data, TextName>, 'stream'> & { stream?: string }>,
  ): Promise<void> {
    await this.tx.append(eventType, {
      stream: streamOfProblem(this.source),
      at: new Date(created_at).toISOString(),
      origin: {
        actor: author,
        authority: author === 'user' ? 'person' : 'agent',
        channel: 'import',
      },
      ...draft,
    } as Draft<Data, TextName>);
  }
}
