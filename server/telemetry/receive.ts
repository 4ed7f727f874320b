import type { Caller } from '@/server/problems/caller';
import { sha256 } from '@/server/store/hashes';
import { attribute } from './attribute';
import { readPermissionRules } from './permission-rules';
import { readReports, type Report } from './read-reports';

/** Leaves out a first word such as `TOKEN=…`, which is no program's name. */
const PROGRAM = /^\s*([\w./-]{1,60})(?:\s|$)/;

/** Attributes each decision now, while the settings are still those that it was made under. */
export async function receiveReports(
  { project, store }: Omit<Caller, 'origin'>,
  body: unknown,
): Promise<void> {
  const reports = new Map(readReports(body).map((report) => [idOf(report), report]));
  if (reports.size === 0) return;

  const rules = readPermissionRules(project);
  await store.writeLocal(async (db) => {
    const repeated = await db.reportedDecision.findMany({
      where: { id: { in: [...reports.keys()] } },
      select: { id: true },
    });
    for (const { id } of repeated) reports.delete(id);

    await db.reportedDecision.createMany({
      data: [...reports].map(([id, report]) => ({
        id,
        at: report.at,
        session: report.session,
        tool: report.tool,
        program: PROGRAM.exec(report.command ?? '')?.[1],
        accepted: report.accepted,
        source: report.source,
        ...attribute(report, rules),
      })),
    });
  });
}

function idOf({ session, sequence, at }: Report): string {
  return sha256(JSON.stringify([session, sequence, at]));
}
