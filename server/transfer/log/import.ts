import type { RowsTransaction } from '@/server/store/store';
import type { Arrival } from '@/server/store/union';
import { mergeEvents } from '@/server/sync/merge';
import type { Changes } from '../report';
import { readLog } from './read';

export async function importLog(tx: RowsTransaction, file: string): Promise<Changes> {
  const sourceIds = new Map<string, number>();

  async function* notingProblems(): AsyncGenerator<Arrival> {
    for await (const arrival of readLog(file)) {
      yield arrival;

      // By now the union has checked it.
      const { kind, uid, number } = arrival.value as { kind?: string; uid: string; number: number };
      if (arrival.kind === 'number' && kind === 'problem') sourceIds.set(uid, number);
    }
  }

  const { added, updated, warnings } = await mergeEvents(tx, notingProblems());
  return {
    added: added.map(({ uid, number, title }) => ({
      id: number,
      sourceId: sourceIds.get(uid) ?? number,
      title,
    })),
    updated,
    unchanged: Math.max(0, sourceIds.size - added.length - updated),
    warnings,
  };
}
