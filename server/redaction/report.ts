import type { Db } from '@/server/store/db';
import { subjectOf } from '@/server/store/event';
import type { Mask } from '@/server/store/masking';
import type { TextAddress } from '@/server/store/redaction';
import { approvalsVoidedBy } from './apply';
import { maskOf } from './phrases';
import { planRedaction, type Order } from './plan';
import type { Survey } from './scrub';

export interface TextView extends TextAddress {
  /** The type of its event. */
  type: string;
  /** Such as "problem #12". */
  subject: string;
}

/** What changes in the ledger itself, and what stays. None of it quotes the text. */
export interface LedgerReport {
  texts: TextView[];
  /** Values in local tables, such as the output of runs, and lines of the settings' journals. */
  localValues: number;
  /** The problems whose brief must be approved again. */
  staleApprovals: number[];
  /** Events that have the text in an actor, a reviewer's name, a point's key or the like. */
  inIdentifiers: number;
  /** JSON texts that have it as the name of a field or a fixed value. */
  inStructure: number;
  /** Other texts that quote one that is removed whole. */
  quotedElsewhere: number;
}

export interface RedactionReport extends LedgerReport {
  scrubbedCopies: string[];
  /** Damaged or unfinished, and so beyond scrubbing. */
  removedCopies: string[];
  /** Contents in checkpoints, and files kept from private copies, that are masked or deleted. */
  savedFiles: number;
  /** They are deleted, and made again by the next implementation. */
  privateCopies: string[];
  /** Files in checkpoints that go on holding it: as a file's name, or as lines of a text that goes whole. */
  checkpointFiles: number;
  /** Files that hold it and are not the ledger's to change, such as settings. */
  otherFiles: string[];
  /** Trust folders that hold it, of other folders that were at the project's path. */
  leftFolders: string[];
}

export async function reportOn(db: Db, order: Order, found: Survey): Promise<LedgerReport> {
  const { changes, cells, keptInStructure, mask } = found;
  const voided = await approvalsVoidedBy(db, changes);

  const texts: TextView[] = [];
  for (const change of changes) texts.push(await textView(db, change, mask));

  return {
    texts,
    localValues: cells.length,
    staleApprovals: voided.map(({ problem }) => problem.number),
    inIdentifiers: await countInIdentifiers(db, order.phrases),
    inStructure: keptInStructure,
    quotedElsewhere: await countQuotations(db, order, found),
  };
}

export async function textView(
  db: Db,
  { eventId, name, stream }: TextAddress & { stream: string },
  mask: Mask = (words) => words,
): Promise<TextView> {
  const { type } = await db.event.findUniqueOrThrow({ where: { id: eventId } });
  return { eventId, name, type, subject: await labelOf(db, stream, mask) };
}

async function labelOf(db: Db, stream: string, mask: Mask): Promise<string> {
  const uid = subjectOf({ stream });
  if (stream.startsWith('job:')) return `job ${uid}`;

  // A work log's name is one of its texts, and may be what is redacted.
  const log = await db.workLog.findUnique({ where: { uid }, select: { slug: true } });
  if (log) return `work log ${mask(log.slug)}`;

  const { number = '?' } = (await db.numbering.findUnique({ where: { uid } })) ?? {};
  return stream.startsWith('record:') ? `record d-${number}` : `problem #${number}`;
}

async function countInIdentifiers(db: Db, phrases: string[]): Promise<number> {
  if (phrases.length === 0) return 0;

  const mask = maskOf(phrases);
  const rows = await db.$queryRaw<{ words: string }[]>`
    SELECT concat_ws(char(0), actor, key, (
      SELECT group_concat(atom, char(0)) FROM json_tree(data) WHERE type = 'text'
    )) AS words FROM Event`;
  // The uid of a work log is a digest of its name.
  const logs = await db.workLog.findMany({ select: { slug: true } });
  const all = [...rows.map(({ words }) => words), ...logs.map(({ slug }) => slug)];
  return all.filter((words) => mask(words) !== words).length;
}

async function countQuotations(
  db: Db,
  { targets }: Order,
  { phrases, digests }: Survey,
): Promise<number> {
  if (phrases.length === 0 || !targets.some(({ whole }) => whole)) return 0;

  const { changes } = await planRedaction(db, { phrases, digests, targets });
  return changes.filter(({ isTarget }) => !isTarget).length;
}
