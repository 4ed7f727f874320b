import type { LoggedEvent } from '@/server/store/event';
import { goTime, type GoRow, type GoRows } from '../tables';
import type { RowSource } from './source';
import { goRun } from './usage';

type Entry = Omit<GoRow<'events'>, 'id' | 'problem_id' | 'detail'> & { detail: object };
type Rows = Omit<GoRows, 'events'>;

/**
 * The audit rows that the Go program would have written, oldest first. Their ids count from 1
 * within the problem. Costs are there only as `usage` events.
 */
export function eventRows(source: RowSource, rows: Rows): GoRow<'events'>[] {
  const entries = [
    ...additions(rows),
    ...source.events.flatMap((event) => changeIn(source, event)),
    ...decisions(rows, source),
    ...usage(source),
  ];

  return entries
    .toSorted((a, b) => a.ts.localeCompare(b.ts))
    .map(({ detail, ...columns }, index) => ({
      id: index + 1,
      problem_id: source.problem.number,
      ...columns,
      detail: JSON.stringify(detail),
    }));
}

function entry(ts: string, actor: string, action: string, detail: object): Entry {
  return { ts, actor, action, detail };
}

function additions({ problems, contributions, alternatives, evidence }: Rows): Entry[] {
  return [
    ...problems.map(({ created_at, author, title, parent_id }) =>
      entry(created_at, author, 'create_problem', { parent_id, title }),
    ),
    ...contributions
      .filter(({ kind }) => kind !== 'implementation')
      .map(({ created_at, author, kind, id }) =>
        entry(created_at, author, `add_${kind}`, { contribution_id: id }),
      ),
    ...alternatives.map(({ created_at, author, id, title }) =>
      entry(created_at, author, 'add_alternative', { alternative_id: id, title }),
    ),
    ...evidence.map(({ created_at, author, id, alternative_id }) =>
      entry(created_at, author, 'add_evidence', { alternative_id, evidence_id: id }),
    ),
  ];
}

const CHANGES: Partial<Record<string, string>> = {
  'problem.edited': 'update_problem',
  'alternative.edited': 'update_alternative',
  'alternative.deleted': 'delete_alternative',
};

function changeIn({ numberOf }: RowSource, { type, at, actor, data, texts }: LoggedEvent): Entry[] {
  const action = CHANGES[type];
  if (!action) return [];

  const alternative_id = numberOf((data as { uid?: string }).uid ?? null) ?? undefined;
  return [entry(goTime(at), actor, action, { alternative_id, title: texts.title })];
}

function decisions({ disagreements, selections, approvals }: Rows, source: RowSource): Entry[] {
  const agent = source.sendings.at(-1)?.agent ?? '';
  return [
    ...disagreements.flatMap((row) => {
      const { id: disagreement_id, raised_by, recommendation, resolution, resolved_at } = row;
      const raising = { disagreement_id, raised_by, recommendation };
      const closing = { disagreement_id, note: row.resolution_note, resolution };
      return [
        entry(row.created_at, raised_by, 'add_disagreement', raising),
        ...(resolved_at ? [entry(resolved_at, 'user', 'resolve_disagreement', closing)] : []),
      ];
    }),
    ...selections.map(({ created_at, id, alternative_id, rationale }) => {
      const action = alternative_id === null ? 'defer' : 'select';
      return entry(created_at, 'user', action, { alternative_id, rationale, selection_id: id });
    }),
    ...approvals.flatMap(({ created_at, id: approval_id, selection_id, sent_at }) => [
      entry(created_at, 'user', 'approve', { approval_id, selection_id }),
      ...(sent_at
        ? [entry(sent_at, 'user', 'send_for_implementation', { agent, approval_id })]
        : []),
    ]),
  ];
}

function usage({ runs }: RowSource): Entry[] {
  return runs.flatMap((run) =>
    run.endedAt && run.usage ? entry(goTime(run.endedAt), run.agent, 'usage', goRun(run)) : [],
  );
}
