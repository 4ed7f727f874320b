import { existsSync } from 'node:fs';
import { knownLedgers, type LedgerLocation } from '@/server/config/known-ledgers';
import type { Project } from '@/server/config/project';
import { messageOf } from '@/server/errors';
import { checkLedgerFile } from '@/server/store/health';
import { MIGRATIONS } from '@/server/store/migrations';
import { peek } from '@/server/store/peek';
import { search, type Search, type SearchResult } from './search';

export interface Elsewhere {
  searched: ({ name: string; root: string } & SearchResult)[];
  skipped: { name: string; root: string; reason: string }[];
}

const OUTDATED = 'It was last used by an earlier version. Run `dlg problems` in that project once.';

/**
 * Searches the user's other ledgers, and changes none. This is no procedure of the API, because a
 * project's server must not show other projects to whoever can reach it.
 */
export async function searchElsewhere(project: Project, request: Search): Promise<Elsewhere> {
  const others = knownLedgers(project).filter((each) => each.ledgerFile !== project.ledgerFile);
  const searched: Elsewhere['searched'] = [];
  const skipped: Elsewhere['skipped'] = [];

  for (const ledger of others) {
    const { name, root } = ledger;
    const result = await searchIn(ledger, request).catch(messageOf);

    if (typeof result === 'string') skipped.push({ name, root, reason: result });
    else searched.push({ name, root, ...result });
  }
  return { searched, skipped };
}

/** The result, or the reason why there is none. */
async function searchIn(ledger: LedgerLocation, request: Search): Promise<SearchResult | string> {
  if (!existsSync(ledger.root)) return 'Its folder is no longer there.';

  const health = checkLedgerFile(ledger.ledgerFile, { thorough: false });
  switch (health.state) {
    case 'missing':
    case 'empty':
      return 'Its ledger is no longer there.';
    case 'damaged':
      return `Its ledger is damaged: ${health.cause}.`;
    case 'newer':
      return 'Its ledger was written by a newer version.';
    case 'healthy':
      if (health.format < MIGRATIONS.length) return OUTDATED;
  }

  return peek(ledger.ledgerFile, async (db) =>
    (await db.pendingRebuild.count()) > 0 ? OUTDATED : search(db, request),
  );
}
