import { requestHeaders } from '@/components/api/trpc';
import { downloadText } from '@/components/ui/download-text';

/** Fetched and not linked to, because a link can carry no key. Throws the server's refusal. */
export async function downloadExport(format: string, workId: string): Promise<void> {
  const response = await fetch(`/data/export?format=${format}&workId=${workId}`, {
    headers: requestHeaders(),
  });
  if (!response.ok) {
    const { detail, fix } = (await response.json()) as { detail: string; fix: string };
    throw Object.assign(new Error(detail), { fix });
  }

  const name = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
  const content = await response.blob();
  downloadText(name ?? 'ledger', content, content.type);
}
