import { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';
import { LedgerError } from '@/server/errors';
import { problemCreated } from '@/server/problems/events';
import type { RowsTransaction } from '@/server/store/store';
import { refuseImport } from '../../refusal';
import type { Changes } from '../../report';
import type { GoRow, GoRows } from '../tables';
import { analysesOf, writeBoard } from './analyses';
import { debateSteps } from './debate';
import { writeDecisions } from './decisions';
import { Numbers, problemUidsIn, splitByProblem, uidHere, type SourceProblem } from './identities';
import { alternativeStep, CONSENSUS, disagreementStep, evidenceStep } from './material';
import { reportsOf } from './sendings';
import { writeUsage } from './usage';
import { ProblemWriter } from './writer';

/** Adds each problem that is not here yet. One that is here stays as it is. */
export function importGoRows(tx: RowsTransaction, rows: GoRows): Promise<Changes> {
  return tx.inBulk(rows.problems.length + rows.contributions.length, () => addProblems(tx, rows));
}

async function addProblems(tx: RowsTransaction, rows: GoRows): Promise<Changes> {
  const numbers = await Numbers.above(tx.rows, rows);
  const changes: Changes = { added: [], updated: 0, unchanged: 0, warnings: [] };
  const uids = new Map<number | null, string>();
  const uidOf = await problemUidsIn(tx.rows);

  for (const [sourceId, source] of splitByProblem(rows)) {
    await tx.pace?.step('Adding the problems', uids.size, rows.problems.length);
    source.uid = uidOf(source);
    const writer = new ProblemWriter(tx, source, numbers);
    const known = await uidHere(tx.rows, source);
    uids.set(sourceId, known ?? source.uid);

    if (known) {
      changes.unchanged += 1;
      if (known === source.uid) await warnOfNewerRecords(writer);
    } else {
      await writeProblem(writer, uids.get(source.row.parent_id) ?? null).catch((error: unknown) => {
        if (!(error instanceof LedgerError)) throw error;
        throw refuseImport(`Row ${sourceId} of problems cannot be imported. ${error.message}`);
      });
      changes.added.push({
        id: numbers.of('problem', sourceId),
        sourceId,
        title: source.row.title,
      });
    }
    changes.warnings.push(...writer.warnings);
  }

  changes.added.sort((a, b) => a.id - b.id);
  return changes;
}

async function writeProblem(writer: ProblemWriter, parent: string | null): Promise<void> {
  const { source, numbers } = writer;
  const { row, uid } = source;
  await writer.append(problemCreated, row, {
    data: { uid, number: numbers.of('problem', row.id), parent },
    texts: { title: row.title, context: row.context },
  });

  const analyses = analysesOf(writer);
  const reports = reportsOf(source);
  const reported = new Set([...reports.values()].flat());
  const debate = source.contributions.filter((each) => !reported.has(each));
  const late = source.alternatives.filter((each) => isFinalAfterApproval(source, each));

  const steps = [
    ...debateSteps(writer, debate, analyses, await writeUsage(writer)),
    ...source.alternatives.flatMap((each) =>
      late.includes(each) ? [] : alternativeStep(writer, each),
    ),
    ...source.evidence.map((each) => evidenceStep(writer, each)),
    ...source.disagreements.map((each) => disagreementStep(writer, each)),
  ];
  for (const { write } of steps.sort((a, b) => Date.parse(a.at) - Date.parse(b.at))) await write();

  const latest = analyses.at(-1);
  if (latest) await writeBoard(writer, latest);
  await writeDecisions(writer, reports);
  for (const each of late) await alternativeStep(writer, each).write();
}

/** Such a proposal is written last, so that it shows as a change since the approval. */
function isFinalAfterApproval(
  { approvals, selections, events }: SourceProblem,
  { id, author, created_at }: GoRow<'alternatives'>,
): boolean {
  const approval = approvals.at(-1);
  if (author !== CONSENSUS || !approval) return false;
  if (selections.some(({ alternative_id }) => alternative_id === id)) return false;

  // Times are to the second, and a clock can be set back, so they only stand in for events.
  const added = lastEvent(events, 'add_alternative', 'alternative_id', id);
  const approved = lastEvent(events, 'approve', 'approval_id', approval.id);
  return added && approved
    ? added.id > approved.id
    : Date.parse(created_at) > Date.parse(approval.created_at);
}

const eventDetail = z.record(z.string(), z.unknown());

/** The last, because the source uses a deleted row's id again. */
function lastEvent(
  events: GoRow<'events'>[],
  action: string,
  field: string,
  id: number,
): GoRow<'events'> | undefined {
  return events.findLast(
    (event) =>
      event.action === action && parseJsonOrNull(eventDetail, event.detail)?.[field] === id,
  );
}

/** Work has gone on in the Go program since the import. Saying nothing would hide that. */
async function warnOfNewerRecords(writer: ProblemWriter): Promise<void> {
  const { row, alternatives, contributions, evidence, selections, approvals } = writer.source;
  const uids = [
    ...alternatives.map(({ id }) => writer.uidOf('alternative', id)),
    ...contributions
      .filter(({ kind }) => kind !== 'implementation')
      .map(({ id }) => writer.uidOf('contribution', id)),
    ...evidence.map(({ id }) => writer.uidOf('evidence', id)),
    ...selections.map(({ id }) => writer.uidOf('selection', id)),
    ...approvals.map(({ id }) => writer.uidOf('approval', id)),
  ];

  const here = await writer.tx.rows.numbering.findMany({ where: { uid: { in: uids } } });
  if (here.length === uids.length) return;

  writer.warnings.push(
    `Problem ${row.id} of the file was imported earlier, and has gained records since. They were not added.`,
  );
}
