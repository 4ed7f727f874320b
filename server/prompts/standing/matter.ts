import type { Dossier } from '@/server/debate/dossier';
import { fileChangesIn } from '@/server/memory/governed/file-changes';
import { wasFound, type CheckedQuote } from '@/server/problems/quotes/types';
import type { Matter } from '@/server/search/bearing';
import { gistOf } from '@/server/search/gist';

/** What a debate is about. The decisions above the problem are in its prompts already. */
export function matterOfDebate(dossier: Dossier): Matter {
  const { problem, ancestors, notes, evidence, latest } = dossier;
  const except = [problem, ...ancestors].map(({ uid }) => uid);
  if (latest?.body.plan?.isDiff) {
    const { solution, plan } = latest.body;
    return matterOfDiff(solution.description, { paths: plan.leftOut, except });
  }

  const context = [problem.context, ...notes.map(({ body }) => body)].join('\n');
  const asked = { title: problem.title, context };
  if (!latest) return { drafts: [asked], paths: filesQuoted(evidence), except };

  const { solution, points, plan } = latest.body;
  const positions = plan ? [] : points.map(({ topic, primary }) => `${topic}: ${primary}`);
  const proposal = [solution.description, ...positions].join('\n');
  return {
    // The whole text follows its gist, for the files that it names.
    drafts: [asked, { title: solution.title, context: `${wordsFor(proposal)}\n${proposal}` }],
    paths: filesQuoted([...evidence, ...[solution, ...points].flatMap((each) => each.evidence)]),
    except,
  };
}

/** A diff concerns the files that it changes, and not those that its code happens to name. */
export function matterOfDiff(diff: string, { paths = [], except }: Omit<Matter, 'drafts'>): Matter {
  const changes = fileChangesIn(`${diff}\n`);
  const files = changes.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const changed = changes.flatMap(({ added, removed }) => [...added, ...removed]).join('\n');
  return {
    drafts: [{ title: '', context: wordsFor(changed) }],
    paths: [...files, ...paths],
    except,
  };
}

function wordsFor(text: string): string {
  return [...gistOf(text).values()].join(' ');
}

function filesQuoted(quotes: CheckedQuote[]): string[] {
  return quotes.flatMap(({ check }) => (wasFound(check) ? (check.path ?? []) : []));
}
