import { z } from 'zod';
import { limits, MEBIBYTE } from '@/server/limits';
import { zonedTime as time } from '../time';

// The Go program's tables. Its importer ignores unknown columns and defaults missing ones.

const id = z.int().positive().max(1_000_000_000);
const link = id.nullable().default(null);

const TEXT_BYTES = 4 * limits.textBytes;
const text = z.string().refine((value) => Buffer.byteLength(value) <= TEXT_BYTES, {
  error: `is larger than the limit of ${TEXT_BYTES / MEBIBYTE} MiB for one imported text`,
});
const optionalText = text.default('');
const name = z.string().min(1).max(100);
const author = name.default('user');

const ofProblem = { id, problem_id: id, created_at: time };
const concerning = { alternative_id: link, contribution_id: link };

export const goTables = {
  problems: z.object({
    id,
    parent_id: link,
    title: text,
    context: optionalText,
    author,
    created_at: time,
  }),
  alternatives: z.object({ ...ofProblem, title: text, description: optionalText, author }),
  contributions: z.object({
    ...ofProblem,
    author,
    kind: z.string(),
    body: text,
    /** JSON. */
    meta: z.string().nullable().default(null),
  }),
  evidence: z.object({ ...ofProblem, ...concerning, quote: text, source: optionalText, author }),
  disagreements: z.object({
    ...ofProblem,
    ...concerning,
    raised_by: name,
    summary: text,
    quote: optionalText,
    recommendation: z.string().nullable().default(null),
    recommendation_reason: optionalText,
    status: z.enum(['open', 'resolved', 'deferred']).default('open'),
    resolution: z.enum(['accept', 'reject', 'own', 'defer']).nullable().default(null),
    resolution_note: optionalText,
    resolved_alternative_id: link,
    resolved_at: time.nullable().default(null),
  }),
  /** A selection without an alternative is a deferral. */
  selections: z.object({ ...ofProblem, alternative_id: link, rationale: optionalText }),
  approvals: z.object({
    ...ofProblem,
    selection_id: id,
    note: optionalText,
    sent_at: time.nullable().default(null),
  }),
  events: z.object({
    id,
    ts: time,
    actor: z.string(),
    action: z.string(),
    problem_id: link,
    /** JSON. */
    detail: z.string().default('{}'),
  }),
};

export type GoTable = keyof typeof goTables;
export type GoRow<Table extends GoTable> = z.infer<(typeof goTables)[Table]>;
export type GoRows = { [Table in GoTable]: GoRow<Table>[] };

export const GO_TABLES = Object.keys(goTables) as GoTable[];

export function emptyGoRows(): GoRows {
  return Object.fromEntries(GO_TABLES.map((table) => [table, []])) as unknown as GoRows;
}

/** The Go program writes whole seconds, with an offset in place of `Z`. */
export function goTime(iso: string): string {
  return `${iso.slice(0, 19)}+00:00`;
}
