import { kindOf, subjectOf, type LoggedEvent } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import { foldText } from './fold-text';

export type DocumentKind =
  | 'problem'
  | 'alternative'
  | 'analysis'
  | 'note'
  | 'evidence'
  | 'answer'
  | 'reply'
  | 'ruling'
  | 'rationale'
  | 'record';

export interface Document {
  kind: DocumentKind;
  title?: string;
  body: string;
  /** When it is not the event's actor. */
  author?: string;
}

type Cause = Pick<LoggedEvent, 'stream' | 'actor' | 'authority'>;

export async function addDocuments(
  db: Rows,
  event: Cause,
  slot: string,
  ...documents: Document[]
): Promise<void> {
  const data = documents
    .filter(({ title, body }) => title || body)
    .map(({ kind, title = '', body, author = event.actor }) => ({
      subjectKind: kindOf(event),
      subjectUid: subjectOf(event),
      slot,
      kind,
      author,
      authority: event.authority,
      ...wording(title, body),
    }));
  if (data.length > 0) await db.searchDocument.createMany({ data });
}

export async function replaceDocuments(
  db: Rows,
  event: Cause,
  slot: string,
  ...documents: Document[]
): Promise<void> {
  await db.searchDocument.deleteMany(inSlot(event, slot));
  await addDocuments(db, event, slot, ...documents);
}

export function inSlot(
  event: Cause,
  slot: string,
): { where: { subjectUid: string; slot: string } } {
  return { where: { subjectUid: subjectOf(event), slot } };
}

export function wording(
  title: string,
  body: string,
): { title: string; body: string; foldedTitle: string | null; foldedBody: string | null } {
  return { title, body, foldedTitle: foldedIfOther(title), foldedBody: foldedIfOther(body) };
}

export function joined(...texts: (string | string[])[]): string {
  return texts.flat().filter(Boolean).join('\n');
}

function foldedIfOther(text: string): string | null {
  const folded = foldText(text);
  return folded === text ? null : folded;
}
