import { z } from 'zod';
import { shownState } from '@/machines/problem/shown-state';
import type { Why } from '@/server/memory/governed/why';
import type { RecordSummary } from '@/server/memory/types';
import type { Hit } from '@/server/search/hits';
import { plain, sourceOf, standingOf } from '@/server/search/wording';
import { defineTool } from '../tool';

/** Only this project's ledger: an agent is given one project, and not the user's others. */
export const memoryTools = [
  defineTool({
    name: 'dlg_search',
    description:
      "Search this project's decisions and debates. Use it before proposing a design. Testimony is an agent's claim, not a decision.",
    readOnly: true,
    forLess: 'The best matches come first.',
    args: { query: z.string(), limit: z.coerce.number().int().optional() },
    async run(api, { query, limit = 8 }) {
      const { hits, partial, more } = await api.search.find.query({ query, limit });
      return { hits: hits.map(hitFor), only_some_words: partial, more };
    },
  }),
  defineTool({
    name: 'dlg_why',
    description:
      'The standing decisions that govern a file, folder or file:line, nearest first. Use it before changing code.',
    readOnly: true,
    args: { path: z.string(), limit: z.coerce.number().int().optional() },
    async run(api, { path: place, limit = 5 }) {
      const { decisions, total } = await api.code.why.query({ place, limit });
      return { decisions: decisions.map(reasonFor), total };
    },
  }),
  defineTool({
    name: 'dlg_decision',
    description: 'Read one decision (d-3, p-12): why, constraints, what was rejected, dissent.',
    readOnly: true,
    args: { id: z.coerce.string() },
    async run(api, { id }) {
      const record = await api.records.get.query({ id });
      const { domain, date, context, description, rationale, answer, constraints } = record;
      const { evidence, rejected, dissent, source, supersedes, current } = record;

      return {
        ...recordFor(record),
        ...{ domain, date, context, description, rationale, answer, constraints },
        ...{ evidence, rejected, dissent, original: source?.original },
        supersedes: supersedes.map((earlier) => earlier.id),
        current: current ? recordFor(current) : undefined,
      };
    },
  }),
];

function hitFor({ id, title, problem, record, current, passages, governs }: Hit): object {
  return {
    ...(record
      ? recordFor(record)
      : { id, title, standing: `not decided (${problem && shownState(problem)})` }),
    problem_id: problem?.id,
    governs,
    matches: passages.map((passage) => ({ in: sourceOf(passage), text: plain(passage.snippet) })),
    current: current ? recordFor(current) : undefined,
  };
}

function reasonFor(reason: Why['decisions'][number]): object {
  const { date, description, rationale, constraints, rejected, dissent } = reason;
  return {
    ...recordFor(reason),
    governs: reason.how,
    absence: reason.absence ?? undefined,
    ...{ date, description, rationale, constraints, rejected, dissent },
  };
}

function recordFor(record: RecordSummary): object {
  const { id, title, text } = record;
  return { id, title: title === text ? undefined : title, standing: standingOf(record), text };
}
