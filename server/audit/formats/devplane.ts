import type { AuditRow } from '../row';

/** A row of `dlg audit --json`: Devplane's fields, and then our own in the same spelling. */
export function toDevplaneRow(row: AuditRow, ledgerId: string): object {
  const { id, at, authority, action, subject, outcome, reason, tool } = row;

  return {
    ...{ id, at, authority, action, subject, outcome, reason, tool },
    server_source: null,
    project_id: ledgerId,
    run_id: row.jobId,
    change_id: row.problemId === null ? null : String(row.problemId),

    actor: row.actor,
    channel: row.channel,
    key: row.key,
    not_attributed: row.notAttributed,
    reported_by: row.reportedBy,
    arrived: row.arrived,
    count: row.count,
    last_at: row.lastAt,
  };
}
