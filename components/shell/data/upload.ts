import { requestHeaders, type RouterOutputs } from '@/components/api/trpc';

export type ImportReport = RouterOutputs['data']['import'];

/** The browser streams the file from disk, so its size does not matter to the page. */
export async function upload(file: File, dryRun: boolean, workId: string): Promise<ImportReport> {
  const response = await fetch(`/data/import?dryRun=${dryRun}&workId=${workId}`, {
    method: 'POST',
    headers: requestHeaders(),
    body: file,
  }).catch(() => null);

  const answer: unknown = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer as ImportReport;

  const { detail, fix } = (answer ?? {
    detail: 'The file did not reach the server.',
    fix: 'Check that the server is still running, then choose the file again.',
  }) as { detail: string; fix: string };
  throw Object.assign(new Error(detail), { fix });
}
