import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '@/server/agents/output-text';
import { toDevplaneRow } from '@/server/audit/formats/devplane';
import { toOtlp } from '@/server/audit/formats/otlp';
import type { AuditRow } from '@/server/audit/row';
import type { Cursor, TrailPage } from '@/server/audit/trail';
import { jsonLine } from '@/server/transfer/json-line';
import type { JsonOption } from '../arguments';
import { printJson, printNotice } from '../output';
import type { Session } from '../session';
import { describeRow, printRows } from './print-rows';

export interface AuditSubject {
  problemId?: number;
  jobId?: string;
}

interface AuditOptions extends JsonOption {
  limit: number;
  all?: boolean;
  withoutMe?: boolean;
  follow?: boolean;
  otel?: boolean;
  acm?: boolean;
}

const PAGE_SIZE = 500;
const POLL_MS = 300;

type Filter = AuditSubject & { withoutMe?: boolean };

export async function audit(
  session: Session,
  subject: AuditSubject = {},
  options: AuditOptions,
): Promise<void> {
  if (options.acm) return printAcm(session, subject);

  const filter = { ...subject, withoutMe: options.withoutMe };
  const page = await latest(session, filter, options.all ? Infinity : options.limit);
  const { rows, notices } = page;
  const { ledgerId, projectName, version } = await session.api.ledger.info.query();
  const source = { ledgerId, projectName, version };

  if (options.follow) {
    notices.forEach(printNotice);
    return follow(session, filter, page, (batch) => {
      if (options.otel) return [jsonLine(toOtlp(batch, source))];
      return batch.map((row) =>
        options.json ? jsonLine(toDevplaneRow(row, ledgerId)) : `${describeRow(row)}\n`,
      );
    });
  }

  if (options.otel) printJson(toOtlp(rows.toReversed(), source));
  else if (options.json) printJson(rows.map((row) => toDevplaneRow(row, ledgerId)));
  else printRows(rows, options);

  if (page.older && !options.json && !options.otel) {
    printNotice(`These are the latest ${rows.length}. For more, add --limit or --all.`);
  }
  notices.forEach(printNotice);
}

async function latest({ api }: Session, filter: Filter, wanted: number): Promise<TrailPage> {
  const page = await api.audit.list.query({ ...filter, limit: Math.min(wanted, PAGE_SIZE) });

  while (page.older && page.rows.length < wanted) {
    const limit = Math.min(wanted - page.rows.length, PAGE_SIZE);
    const { rows, older } = await api.audit.list.query({ ...filter, limit, before: page.older });
    page.rows.push(...rows);
    page.older = older;
  }
  return page;
}

/** Until the process is stopped, or the reader leaves. */
async function follow(
  { api }: Session,
  filter: Filter,
  first: TrailPage,
  linesOf: (rows: AuditRow[]) => string[],
): Promise<void> {
  let batch = { rows: first.rows.toReversed(), cursor: first.head, more: false };

  while (batch.rows.length === 0 || (await printLines(linesOf(batch.rows)))) {
    if (!batch.more) await sleep(POLL_MS);
    const after: Cursor = batch.cursor;
    batch = await api.audit.since.query({ ...filter, after, limit: PAGE_SIZE });
  }
}

async function printAcm({ api }: Session, subject: AuditSubject): Promise<void> {
  let after: number | null = 0;

  while (after !== null) {
    const page: { entries: object[]; next: number | null } = await api.audit.acm.query({
      ...subject,
      after,
    });
    after = (await printLines(page.entries.map(jsonLine))) ? page.next : null;
  }
}

/** At the reader's pace. False once the reader has left. */
function printLines(lines: string[]): Promise<boolean> {
  const text = printable(lines.join(''));
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}
