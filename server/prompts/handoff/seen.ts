import { randomBytes } from 'node:crypto';
import { fromJson } from '@/server/store/db';
import type { Handoff } from '@/server/store/generated/client';
import { sha256 } from '@/server/store/hashes';
import { MASK } from '@/server/store/redaction';
import { clipped } from '@/server/wording';
import type { Part } from '../background';
import { lines } from '../text';
import type { HandoffParts } from './parts';

/** For each part that a reviewer has seen: its digest, and its opening words in case it goes. */
export type Seen = Record<string, { digest: string; opening: string }>;

/** The salt is empty in one that an earlier release wrote. */
export function readSeen({ seen }: Pick<Handoff, 'seen'>): { salt: string; parts: Seen } {
  const { salt = '', ...parts } = fromJson<{ salt?: string }>(seen);
  return { salt, parts };
}

/** Redaction takes the salt with the words, and then nothing can be compared with the digests. */
export function canBeBuiltOn(handoff: Handoff): boolean {
  return !readSeen(handoff).salt.includes(MASK);
}

/** As it is stored. A problem's handoffs share a salt, so that a redaction has one to look for. */
export function writeSeen(parts: HandoffParts, earlier: Handoff[]): object {
  const last = earlier.at(-1);
  const salt =
    (last && canBeBuiltOn(last) && readSeen(last).salt) || randomBytes(16).toString('hex');
  return { salt, ...seenIn(parts, salt) };
}

export function seenIn(parts: HandoffParts, salt: string): Seen {
  const { problem, input, proposal, decisions, points, settled, dropped, queries } = parts;
  const all = [
    ...[problem, input, parts.standing, proposal, decisions, queries].flat(),
    ...points.map(({ id, topic, text, answer }) => ({ id, text: lines(topic, text, answer) })),
    ...settled.map(({ key }) => ({ id: `settled:${key}`, text: '' })),
    ...dropped.map(({ key }) => ({ id: `dropped:${key}`, text: '' })),
  ];
  return Object.fromEntries(
    all.map((part) => [
      keyOfPart(part, salt),
      { digest: sha256(salt + part.text).slice(0, 16), opening: openingOf(part.text) },
    ]),
  );
}

export function keyOfPart({ id, name }: Part, salt: string): string {
  return name === undefined ? id : `${id}:${sha256(salt + name).slice(0, 12)}`;
}

/** The first line, or a label with the first line of the fenced text under it. */
function openingOf(text: string): string {
  const [line = ''] = text.replace(/\n`{4,}text\n/, ' ').split('\n', 1);
  return clipped(line, 160);
}
