import { LedgerError } from '@/server/errors';
import { timelineOf, type TimelineStep } from '@/server/views/chart-history';
import { streamOfProblem } from '@/server/problems/find';
import type { Origin } from '@/server/store/event';
import { sha256 } from '@/server/store/hashes';
import type { Store } from '@/server/store/store';
import { chartEnds } from './contents';
import { signedText, type Bundle, type BundledDocument, type Manifest } from './format';
import { unsoundBundle } from './read';
import { fingerprintOf } from './signing';

export interface Replay {
  problem: Manifest['problem'];
  createdAt: string;
  digest: string;
  signer: { name: string; fingerprint: string };
  events: number;
  documents: BundledDocument[];
  steps: TimelineStep[];
  /** Where the charts ended, which is where the bundle says that they stood. */
  state: { problem: string; round: string };
}

const ORIGIN: Origin = { actor: 'dlg', authority: 'dlg', channel: 'import' };

/** Takes the events into an empty ledger, so that they meet the same checks and fold as any. */
export async function replayBundle(empty: Store, bundle: Bundle): Promise<Replay> {
  const { manifest } = bundle;
  const stream = streamOfProblem(manifest.problem);

  await takeIn(empty, bundle);
  for (const document of manifest.documents) bodyOf(bundle, document);

  const ends = await empty.read((db) => chartEnds(db, stream));
  requireSameEnd('problem', manifest, ends);
  requireSameEnd('round', manifest, ends);

  return {
    problem: manifest.problem,
    createdAt: manifest.createdAt,
    digest: sha256(signedText(manifest)),
    signer: { name: manifest.signer.name, fingerprint: fingerprintOf(manifest.signer.publicKey) },
    events: bundle.events.length,
    documents: manifest.documents,
    steps: await empty.read((db) => timelineOf(db, stream)),
    state: { problem: ends.problem.state, round: ends.round.state },
  };
}

export function bodyOf(bundle: Bundle, document: BundledDocument): string {
  const holder = bundle.events.find(({ event }) => event.id === document.event);
  const body = holder?.texts[document.text]?.body;
  if (body !== undefined && sha256(body) === document.sha256) return body;

  throw unsoundBundle(`${document.name} does not match its digest`);
}

async function takeIn(empty: Store, { events }: Bundle): Promise<void> {
  const arrivals = events.map((value, index) => {
    return { place: `event ${index + 1}`, kind: 'event' as const, value };
  });

  try {
    await empty.write(ORIGIN, (tx) => tx.union(arrivals));
  } catch (error) {
    const isBundlesFault = error instanceof LedgerError && error.code === 'invalid_input';
    throw isBundlesFault ? unsoundBundle(error.message) : error;
  }
}

function requireSameEnd(
  chart: keyof Manifest['charts'],
  manifest: Manifest,
  ends: Manifest['charts'],
): void {
  const [signed, reached] = [manifest.charts[chart], ends[chart]];
  if (signed.state !== reached.state) {
    throw unsoundBundle(`its events lead the ${chart} to ${reached.state}, not to ${signed.state}`);
  }
  if (signed.version === reached.version && signed.digest !== reached.digest) {
    throw unsoundBundle(`its events do not lead the ${chart} to what was signed`);
  }
}
