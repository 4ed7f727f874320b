import { existsSync } from 'node:fs';
import { findProject } from '@/server/config/locate';
import type { Project } from '@/server/config/project';
import { userProject } from '@/server/config/user-ledger';
import type { Elsewhere } from '@/server/search/everywhere';
import type { Hit } from '@/server/search/hits';
import type { SearchResult } from '@/server/search/search';
import { plain } from '@/server/search/wording';
import type { JsonOption } from '../arguments';
import { inSession, type CliContext } from '../context';
import { oneLine, print, printHeading, printJson, printNotice, printWarning } from '../output';
import { printHit } from './print-hit';

export interface SearchOptions extends JsonOption {
  all?: boolean;
  limit: number;
}

type Searched = Elsewhere['searched'];

export async function runSearch(
  context: CliContext,
  query: string,
  { all, json, limit }: SearchOptions,
): Promise<void> {
  const project = all ? await context.project() : await searchedProject(context);
  const { name, root } = project;
  const searched: Searched = [];
  const skipped: Elsewhere['skipped'] = [];

  // Outside any project, --all still has the others to search.
  if (!all || existsSync(project.ledgerFile)) {
    await inSession(project, async ({ api }) => {
      searched.push({ name, root, ...(await api.search.find.query({ query, limit })) });
    });
  }
  if (all) {
    const { searchElsewhere } = await import('@/server/search/everywhere');
    const elsewhere = await searchElsewhere(project, { query, limit });
    searched.push(...elsewhere.searched);
    skipped.push(...elsewhere.skipped);
  }

  const results = best(searched);
  if (json) return printJson({ ...merged(results), skipped });

  printResults(results, { named: all === true });
  for (const { root, reason } of skipped) {
    printWarning(oneLine(`${root} was not searched. ${reason}`));
  }
}

/** Outside any project, the user's own ledger if there is one, as for `records` and the elen tools. */
async function searchedProject(context: CliContext): Promise<Project> {
  const isOutside = !context.namedFolder() && !(await findProject(process.cwd()));
  return isOutside && existsSync(userProject().ledgerFile) ? userProject() : context.project();
}

/** Scores of different ledgers cannot be compared, but having every word beats having some. */
function best(searched: Searched): Searched {
  const found = searched.filter(({ hits }) => hits.length > 0);
  const whole = found.filter(({ partial }) => !partial);
  return whole.length > 0 ? whole : found;
}

function merged(results: Searched): Omit<SearchResult, 'hits'> & { hits: object[] } {
  const forScripts = ({ markedTitle, passages, ...hit }: Hit): object => ({
    ...hit,
    title: plain(markedTitle),
    passages: passages.map((passage) => ({ ...passage, snippet: plain(passage.snippet) })),
  });

  return {
    hits: results.flatMap(({ name, root, hits }) =>
      hits.map((hit) => ({ ...forScripts(hit), project: { name, root } })),
    ),
    partial: results.some(({ partial }) => partial),
    more: results.some(({ more }) => more),
  };
}

function printResults(results: Searched, { named }: { named: boolean }): void {
  if (results.length === 0) printNotice('Nothing found.');
  if (results.some(({ partial }) => partial)) {
    printNotice('Nothing has all of these words. These have some:\n');
  }

  for (const { name, root, hits } of results) {
    if (named) printHeading(`In ${name} (${root}):`);
    for (const hit of hits) {
      printHit(hit);
      print('');
    }
  }
  if (results.some(({ more }) => more))
    printNotice('There are more. Add a word, or raise --limit.');
}
