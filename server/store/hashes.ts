import { createHash, randomBytes } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { Envelope } from './event';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Canonical JSON (RFC 8785) gives the same id on every machine. */
export function idOf(envelope: Envelope): string {
  return sha256(canonicalize(envelope) ?? '');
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
