import { LedgerError } from '@/server/errors';
import { checkForUpdates, type Manifest } from '@/server/updates/check';
import { goTime } from '@/server/transfer/go/tables';

export interface GoAbout {
  current: string;
  development: boolean;
  executable: string;
}

export interface GoUpdates extends GoAbout {
  available: boolean;
  /** A package manager installed it, and so updates it. Here that is always npm. */
  managed: true;
  checked_at: string;
  latest?: string;
  release_url?: string;
  error?: string;
}

export function goAbout({ version }: Manifest): GoAbout {
  return {
    current: `v${version}`,
    development: version.includes('-'),
    executable: process.argv[1] ?? process.execPath,
  };
}

/** The Go program reports a check that failed as a result, not as an error. */
export async function goUpdates(manifest: Manifest): Promise<GoUpdates> {
  const checked_at = goTime(new Date().toISOString());
  const nothingNew = { ...goAbout(manifest), available: false, managed: true, checked_at } as const;

  try {
    const check = await checkForUpdates(manifest);
    if (check.status === 'noSource') {
      return { ...nothingNew, error: 'This build names no source of releases.' };
    }

    const { version, url } = check.latest;
    const available = check.status === 'available';
    return { ...nothingNew, available, latest: `v${version}`, release_url: url ?? undefined };
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    return { ...nothingNew, error: error.message };
  }
}
