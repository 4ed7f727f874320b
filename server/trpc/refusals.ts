import { z } from 'zod';
import { recordRefusal } from '@/server/audit/refusals';
import type { LedgerError } from '@/server/errors';
import { DailyCapError } from '@/server/jobs/queue-state';
import type { Context } from './context';
import { id } from './inputs';

/** The input as it came: a refusal may precede its validation. */
const namingProblems = z
  .object({ problemId: id.optional(), problemIds: z.array(id).optional() })
  .catch({});

/** Leaves a row in the audit trail if the call failed for want of the person's authority. */
export async function noteIfRefused(
  { ledger, origin }: Context,
  error: LedgerError,
  call: { path: string; getRawInput?: () => Promise<unknown> },
): Promise<void> {
  const isCapped = error instanceof DailyCapError;
  if (origin.authority === 'person' || (error.code !== 'forbidden' && !isCapped)) return;

  const input = namingProblems.parse(await call.getRawInput?.().catch(() => undefined));
  await recordRefusal(ledger.store, {
    rule: isCapped ? 'dailyCap' : 'personOnly',
    action: call.path.replace(/^compat\./, ''),
    channel: origin.channel,
    problemId: input.problemId ?? input.problemIds?.[0],
  });
}
