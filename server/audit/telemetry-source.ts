import { shownCommand } from '@/server/config/shown-command';
import type { ReportedDecision } from '@/server/store/generated/client';
import { auditRow, type AuditRow } from './row';
import type { AuditSource, Reading } from './source';
import { coverageOf } from '@/server/telemetry/coverage';

const REPORTER = 'Claude Code';

/** The user's own sessions belong to no problem or job, so they are only in the whole trail. */
export const telemetrySource: AuditSource = {
  name: 'reports',

  async head({ db }) {
    // The table's own counter, because pruning may have removed the newest row.
    const [counter] = await db.$queryRaw<{ seq: number }[]>`
      SELECT seq FROM sqlite_sequence WHERE name = 'ReportedDecision'`;
    return counter?.seq ?? 0;
  },

  async read({ db }, { scope, withoutMe, after, before, order, limit }) {
    if (scope) return [];

    const reports = await db.reportedDecision.findMany({
      where: {
        seq: { gt: after, lt: before },
        ...(withoutMe && { OR: [{ authority: null }, { authority: 'rule' }] }),
      },
      orderBy: { seq: order },
      take: limit,
    });
    return reports.map((report) => ({ position: report.seq, row: rowOf(report) }));
  },

  notices: (reading, scope) => (scope ? Promise.resolve([]) : whenNothingWasRecording(reading)),
};

function rowOf(report: ReportedDecision): AuditRow {
  const { id, at, tool, program, accepted, source, reason } = report;
  const authority = report.authority as AuditRow['authority'];
  const ownWord = `${REPORTER}: ${source ?? 'no source'}`;
  const allowed = source === 'user_permanent' && authority ? 'allow_always' : 'allow';

  return auditRow({
    id,
    at,
    authority,
    notAttributed: authority ? null : reason,
    action: 'agent:tool.use',
    subject: program ? `${tool}: ${program}` : tool,
    outcome: accepted ? allowed : 'deny',
    reason: authority ? `${reason} (${ownWord})` : ownWord,
    tool,
    reportedBy: REPORTER,
  });
}

async function whenNothingWasRecording(reading: Reading): Promise<string[]> {
  const { connected, gaps } = await coverageOf(reading);
  if (!connected) {
    const connect = shownCommand(reading.project, 'agent', 'connect', 'claude');
    return [`Nothing is recording your own ${REPORTER} sessions. To start: ${connect}`];
  }

  return gaps.map(({ since, until }) =>
    until
      ? `Nothing was recording ${REPORTER} from ${toMinute(since)} to ${toMinute(until)}: no server was running.`
      : `Nothing has been recording ${REPORTER} since ${toMinute(since)}: no server is on the port that it reports to.`,
  );
}

function toMinute(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}
