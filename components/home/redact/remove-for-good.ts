import type { LongWork } from '@/components/api/long-work';
import type { LedgerClient, RouterInputs } from '@/components/api/trpc';
import { toastSuccess } from '@/components/ui/toast';

/** The page is mounted afresh once the text has left the ledger, so a toast tells of the end. */
export async function removeForGood(
  api: LedgerClient,
  follow: LongWork['follow'],
  input: RouterInputs['redactions']['redact'],
): Promise<void> {
  const report = await follow((workId) => api.redactions.redact.mutate({ ...input, workId }), {});
  const { totals } = report.inWords;
  toastSuccess(totals ? `Removed from ${totals}` : 'Nothing was left to remove');
}
