import type { z } from 'zod';
import { sha256 } from '@/server/store/hashes';
import type { recordImported } from './events';

type Facts = z.infer<typeof recordImported.data> & { digest?: string };

const TEXTS = [
  'title',
  'text',
  'original',
  'file',
  'sourceStatus',
  'domain',
  'answer',
  'constraints',
  'evidence',
  'deciders',
  'tags',
  'options',
];

/**
 * Of everything that was read from the source, which tells a newer version from the same. Only the
 * row has it, so that it goes when a text is redacted. An event of version 1 brings its own.
 */
export function sourceDigestOf(data: Facts, texts: Record<string, string>): string {
  const { digest, format, status, date, validated, supersedes, supersededBy } = data;
  if (digest) return digest;

  const facts = { format, status, date, validated, supersedes, supersededBy };
  const bodies = Object.fromEntries(TEXTS.map((name) => [name, texts[name]?.toWellFormed()]));
  return sha256(JSON.stringify([facts, bodies]));
}
