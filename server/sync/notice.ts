import { shownCommand } from '@/server/config/shown-command';
import type { Caller } from '@/server/problems/caller';
import { heldWords } from '@/server/redaction/held-words';
import { sha256 } from '@/server/store/hashes';
import type { Mask } from '@/server/store/masking';
import { unappliedRedactions } from '@/server/store/tombstones';
import { plural } from '@/server/wording';
import { portableEvents, type Outgoing } from './outgoing';
import { likelySecretIn } from './secrets';
import { describeSubjects, nameOfSubject } from './subjects';

const MOST_SECRETS_LISTED = 20;

interface LikelySecret {
  eventId: string;
  textName: string;
  /** What it looks like and where it is, never the secret itself. */
  description: string;
}

/** What the person is told before a push that needs their word. */
export interface Notice {
  /** Pass it as `confirm` to go ahead. It covers the place, the identity and the likely secrets. */
  digest: string;
  reason: 'firstPush' | 'replace' | 'secrets';
  paragraphs: string[];
  secretCount: number;
  /** The first few. */
  secrets: LikelySecret[];
  redactCommand: string;
}

export interface Occasion {
  address: string;
  ref: string;
  isFirstPush: boolean;
  /** Whom the commits name, if anyone. */
  identity?: string;
  /** For a replacement: the commit that it does away with, and the events that only it has. */
  replaces?: { commit: string | null; dropped: number | 'unknown' };
}

/** Null for an ordinary push to a place that the person has agreed to. */
export async function noticeFor(
  { project, store }: Caller,
  outgoing: Outgoing,
  occasion: Occasion,
): Promise<Notice | null> {
  const { address, ref, isFirstPush, identity, replaces } = occasion;
  const held = await store.read(async (db) => heldWords(db, await unappliedRedactions(db)));
  const found = findSecrets(store.file, outgoing, held.named);
  if (!isFirstPush && !replaces && found.length === 0) return null;

  const secrets = await store.read(async (db) => {
    const listed: LikelySecret[] = [];
    for (const { kind, stream, eventId, type, textName } of found.slice(0, MOST_SECRETS_LISTED)) {
      const place = `“${textName}” of ${type}, event ${eventId.slice(0, 12)}`;
      const description = `In ${await nameOfSubject(db, stream)}: ${kind} (${place}).`;
      listed.push({ eventId, textName, description });
    }
    return listed;
  });

  return {
    digest: sha256(JSON.stringify([address, ref, identity, replaces ?? null, found])),
    reason: replaces ? 'replace' : isFirstPush ? 'firstPush' : 'secrets',
    paragraphs: paragraphsOn(outgoing, occasion),
    secretCount: found.length,
    secrets,
    redactCommand: shownCommand(project, 'redact'),
  };
}

type Finding = Record<'kind' | 'stream' | 'eventId' | 'type' | 'textName', string>;

function findSecrets(file: string, outgoing: Outgoing, maskHeld: Mask): Finding[] {
  const found: Finding[] = [];
  for (const { event, texts } of portableEvents(file, outgoing)) {
    for (const [textName, { body }] of Object.entries(texts)) {
      const kind =
        maskHeld(body) === body ? likelySecretIn(body) : 'words that another clone has redacted';
      const { id: eventId, type, stream } = event;
      if (kind) found.push({ kind, stream, eventId, type, textName });
    }
  }
  return found;
}

function paragraphsOn({ events }: Outgoing, occasion: Occasion): string[] {
  const { address, ref, isFirstPush, identity, replaces } = occasion;
  const what = `${plural(events.length, 'event')} of ${describeSubjects(events)}`;
  const dropped = replaces?.dropped;

  return [
    `This sends ${what} to ${address}, as ${ref}.`,
    isFirstPush &&
      'Everything in the ledger goes, now and with each later push: problems (deleted ones too), prompts, replies, quoted code, briefs, diffs, the output of checks, records and work logs. Settings, commands, keys and checkpoints stay here.',
    isFirstPush &&
      'Anyone who can read that repository can read all of it, although no branch shows it. If the repository is public, so is the ledger. Nothing is encrypted.',
    identity !== undefined && `The commits carry your git identity, ${identity}, until --no-as-me.`,
    replaces &&
      'The history of that ref is replaced by this ledger as it is now, without any redacted text. The host and other clones may keep the old history for a time.',
    dropped === 'unknown' && 'What is there now cannot be read, and is dropped.',
    typeof dropped === 'number' &&
      dropped > 0 &&
      `That drops ${plural(dropped, 'event')} which this ledger lacks. A clone that has them will push them again.`,
  ].filter((paragraph) => typeof paragraph === 'string');
}
