import type { AuditRow } from '../row';

export interface OtlpSource {
  ledgerId: string;
  projectName: string;
  version: string;
}

type Value = string | number | null;

const INFO = { severityNumber: 9, severityText: 'INFO' };
const WARN = { severityNumber: 13, severityText: 'WARN' };

const TOOL_OUTCOMES: Partial<Record<string, string>> = {
  allow: 'allow',
  allow_always: 'allow',
  deny: 'deny',
  reject_always: 'deny',
};

/** The body of a request to `/v1/logs`. It is meant to leave this machine, so it holds no free text. */
export function toOtlp(rows: AuditRow[], { ledgerId, projectName, version }: OtlpSource): object {
  const resource = {
    attributes: attributes({
      'service.name': 'dlg',
      'service.version': version,
      'dlg.ledger.id': ledgerId,
      'dlg.project.name': projectName,
    }),
  };
  const scopeLogs = [{ scope: { name: 'dlg', version }, logRecords: rows.map(logRecord) }];

  return { resourceLogs: [{ resource, scopeLogs }] };
}

function logRecord(row: AuditRow): object {
  const toolOutcome = row.tool === null ? undefined : TOOL_OUTCOMES[row.outcome];

  return {
    timeUnixNano: String(BigInt(Date.parse(row.at)) * 1_000_000n),
    ...(['deny', 'fail', 'stopped'].includes(row.outcome) ? WARN : INFO),
    eventName: toolOutcome ? 'gen_ai.tool.call.decision' : 'dlg.audit',
    body: { stringValue: `${row.action} ${row.outcome}` },
    attributes: attributes({
      'log.record.uid': row.id,
      'dlg.action': row.action,
      'dlg.outcome': row.outcome,
      'dlg.authority': row.authority,
      'dlg.channel': row.channel,
      'dlg.reported_by': row.reportedBy,
      'dlg.problem.id': row.problemId,
      'dlg.job.id': row.jobId,
      'dlg.count': row.count,
      'gen_ai.tool.name': row.tool,
      'gen_ai.tool.call.decision.outcome': toolOutcome ?? null,
    }),
  };
}

function attributes(values: Record<string, Value>): object[] {
  return Object.entries(values)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => ({
      key,
      value: typeof value === 'number' ? { intValue: String(value) } : { stringValue: value },
    }));
}
