import type { AuditRow } from '@/server/audit/row';
import { oneLine, print, printHeading } from '../output';

const INDENT = ' '.repeat(21);

export function printRows(rows: AuditRow[], { withoutMe }: { withoutMe?: boolean }): void {
  if (rows.length === 0) {
    return print(withoutMe ? 'Nothing was decided instead of you.' : 'Nothing has been recorded.');
  }

  const apart = withoutMe ? rows.filter(({ authority }) => authority === null) : [];
  const listed = withoutMe ? rows.filter(({ authority }) => authority !== null) : rows;
  for (const row of listed) print(describeRow(row));
  if (apart.length === 0) return;

  if (listed.length > 0) print('');
  printHeading(`Not attributed (${apart.length})`);
  for (const row of apart) print(describeRow(row));
}

export function describeRow(row: AuditRow): string {
  const { at, authority, action, outcome, subject, reason, notAttributed } = row;
  const columns = [
    toSecond(at),
    (authority ?? '-').padEnd(6),
    oneLine(action).padEnd(23),
    oneLine(outcome).padEnd(10),
    oneLine(subject),
  ];
  const notes = [`${reason} (${circumstances(row).join(', ')})`];
  if (notAttributed) notes.push(`Not attributed: ${notAttributed}`);

  return [columns.join(' '), ...notes.map((note) => `${INDENT}↳ ${oneLine(note)}`)].join('\n');
}

function circumstances(row: AuditRow): string[] {
  const { actor, channel, key, reportedBy, arrived, count, lastAt } = row;

  return [
    reportedBy ? `reported by ${reportedBy}` : actor,
    channel && `via ${channel}`,
    key && `key ${key}`,
    arrived && channel !== 'import' && 'from another copy of the ledger',
    count > 1 && `${count} times, the last at ${toSecond(lastAt)}`,
  ].filter((part) => typeof part === 'string');
}

function toSecond(at: string): string {
  return new Date(at).toISOString().replace(/\.\d+/, '');
}
