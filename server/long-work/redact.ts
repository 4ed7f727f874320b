import type { Caller } from '@/server/problems/caller';
import type { Request } from '@/server/redaction/orders';
import { redact } from '@/server/redaction/redact';
import type { RedactionReport } from '@/server/redaction/report';
import { purgeCache } from '@/server/sync/git/cache';

/** A redaction, and the one copy that it cannot know of: what a sync has fetched. */
export function redactEverywhere(
  caller: Caller,
  { what, reason }: { what: Request; reason: string },
): Promise<RedactionReport> {
  return redact(caller, what, reason, () => purgeCache(caller.project));
}
