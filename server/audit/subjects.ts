import type { Db } from '@/server/store/db';
import { streamOf, subjectOf, type StreamKind } from '@/server/store/event';
import type { AuditRow } from './row';

export type StreamSubject = Pick<AuditRow, 'subject' | 'problemId'>;

export function describeProblem({ number, title }: { number: number; title: string }): string {
  return `#${number} ${title}`;
}

/** What people call each stream. A job goes by the problems that it works on. */
export async function subjectsOf(db: Db, streams: string[]): Promise<Map<string, StreamSubject>> {
  const uidsOf = (kind: StreamKind): string[] =>
    streams
      .filter((stream) => stream.startsWith(`${kind}:`))
      .map((stream) => subjectOf({ stream }));
  const subjects = new Map<string, StreamSubject>();

  const served = await db.jobProblem.findMany({
    where: { jobUid: { in: uidsOf('job') } },
    orderBy: { position: 'asc' },
  });
  const problems = await db.problem.findMany({
    where: { uid: { in: [...uidsOf('problem'), ...served.map(({ problemUid }) => problemUid)] } },
    select: { uid: true, number: true, title: true },
  });
  for (const problem of problems) {
    const about = { subject: describeProblem(problem), problemId: problem.number };
    subjects.set(streamOf('problem', problem.uid), about);
  }

  const records = await db.decisionRecord.findMany({
    where: { uid: { in: uidsOf('record') } },
    select: { uid: true, number: true, title: true },
  });
  for (const { uid, number, title } of records) {
    subjects.set(streamOf('record', uid), {
      subject: `record d-${number} ${title}`.trimEnd(),
      problemId: null,
    });
  }

  const logs = await db.workLog.findMany({
    where: { uid: { in: uidsOf('log') } },
    select: { uid: true, slug: true },
  });
  for (const { uid, slug } of logs) {
    subjects.set(streamOf('log', uid), { subject: `work log ${slug}`, problemId: null });
  }

  for (const { jobUid, problemUid } of served) {
    const stream = streamOf('job', jobUid);
    const [first, own] = [subjects.get(stream), subjects.get(streamOf('problem', problemUid))];
    if (!own) continue;
    subjects.set(
      stream,
      first ? { ...first, subject: `${first.subject}, #${own.problemId}` } : own,
    );
  }
  return subjects;
}
