import canonicalize from 'canonicalize';
import type { Chart } from '@/machines/chart';
import { problemChart } from '@/machines/problem/chart';
import { roundChart } from '@/machines/round/chart';
import type { Db } from '@/server/store/db';
import { sha256 } from '@/server/store/hashes';
import type { PortableEvent } from '@/server/store/portable';
import { MASKED, textRedacted, type TombstoneData } from '@/server/store/redaction';
import { loadState } from '@/server/store/snapshots';
import { keyOf } from '@/server/store/tombstones';
import type { BundledDocument, Manifest } from './format';

/** The texts that a reader will want to see whole, by the type of their event. */
const DOCUMENTS = new Map([
  ['prompt.issued', { kind: 'prompt', text: 'prompt' }],
  ['output.stored', { kind: 'output', text: 'output' }],
  ['handoff.recorded', { kind: 'handoff', text: 'handoff' }],
  ['reply.added', { kind: 'reply', text: 'body' }],
  ['problem.approved', { kind: 'brief', text: 'brief' }],
  ['approval.amended', { kind: 'brief', text: 'brief' }],
  ['sending.reported', { kind: 'report', text: 'report' }],
  ['sending.changesRecorded', { kind: 'diff', text: 'diff' }],
]);

/** Named `prompt-1`, `prompt-2` and so on. One that was redacted is there as its masked copy. */
export function documentsIn(events: PortableEvent[]): BundledDocument[] {
  const counts = new Map<string, number>();
  const maskedCopies = maskedCopiesAmong(events);

  return events.flatMap(({ event, texts }) => {
    const { kind, text } = DOCUMENTS.get(event.type) ?? {};
    if (!kind || !text) return [];

    const number = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, number);

    const name = `${kind}-${number}`;
    const body = texts[text]?.body;
    if (body !== undefined) return { name, event: event.id, text, sha256: sha256(body) };

    const copy = maskedCopies.get(keyOf({ eventId: event.id, name: text }));
    return copy ? { name, ...copy } : [];
  });
}

export function isRedacted(document: BundledDocument): boolean {
  return document.text === MASKED;
}

/** By `keyOf` the text that each stands for. A copy that was replaced does not travel. */
function maskedCopiesAmong(events: PortableEvent[]): Map<string, Omit<BundledDocument, 'name'>> {
  const copies = new Map<string, Omit<BundledDocument, 'name'>>();

  for (const { event, texts } of events) {
    const body = texts[MASKED]?.body;
    if (event.type !== textRedacted.type || body === undefined) continue;

    const { event: eventId, name } = event.data as TombstoneData;
    copies.set(keyOf({ eventId, name }), { event: event.id, text: MASKED, sha256: sha256(body) });
  }
  return copies;
}

export async function chartEnds(db: Db, stream: string): Promise<Manifest['charts']> {
  async function endOf(chart: Chart): Promise<Manifest['charts']['problem']> {
    const { value, context } = await loadState(db, chart, stream);
    return { version: chart.version, state: value, digest: sha256(canonicalize(context) ?? '') };
  }

  return { problem: await endOf(problemChart), round: await endOf(roundChart) };
}
