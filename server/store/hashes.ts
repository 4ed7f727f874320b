import { hash, randomBytes } from 'node:crypto';
import canonicalize from 'canonicalize';
import { LedgerError, messageOf } from '@/server/errors';
import type { Envelope } from './event';

export function sha256(content: string | Buffer): string {
  return hash('sha256', content);
}

/** RFC 8785, which gives the same text on every machine, and has none for half a character. */
export function canonicalJson(value: object): string {
  try {
    return canonicalize(value) ?? '';
  } catch (error) {
    throw new LedgerError(
      'invalid_input',
      `A name or an id is not valid Unicode (${messageOf(error)}).`,
      'Nothing was changed. Take out the unpaired escape between \\ud800 and \\udfff.',
    );
  }
}

export function idOf(envelope: Envelope): string {
  return sha256(canonicalJson(envelope));
}

/** An id is computed from everything but itself and the depth. */
export function matchesItsId(event: Envelope & { id: string; depth?: number }): boolean {
  return idOf(Object.assign({}, event, { id: undefined, depth: undefined })) === event.id;
}

/** The salt goes with the text when that is removed, so a short secret cannot be guessed back. */
export function saltedDigest(body: string): { salt: string; digest: string } {
  const salt = randomBytes(16).toString('hex');
  return { salt, digest: digestOf({ salt, body }) };
}

export function digestOf({ salt, body }: { salt: string; body: string }): string {
  return sha256(salt + body);
}

export function nextInChain(previous: string, eventId: string): string {
  return sha256(previous + eventId);
}
