import { disagreementImported, disagreementResolved, finalRecorded } from '@/server/debate/events';
import { sameProposal } from '@/server/debate/wording';
import { alternativeAdded, evidenceAdded } from '@/server/problems/events';
import type { GoRow } from '../tables';
import { NOT_CHECKED, type ProblemWriter, type Step } from './writer';

/** The author of an alternative that is a final proposal. */
export const CONSENSUS = 'consensus';

export function alternativeStep(writer: ProblemWriter, row: GoRow<'alternatives'>): Step {
  const { source } = writer;
  const identity = writer.identityOf('alternative', row);
  const isFinal = row.author === CONSENSUS;

  const selectedId = source.selections.at(-1)?.alternative_id;
  const selected = source.alternatives.find(({ id }) => id === selectedId);
  const isRepeat = isFinal && selected && selected.id < row.id && sameProposal(selected, row);

  return {
    at: row.created_at,
    async write() {
      await writer.append(alternativeAdded, row, {
        data: {
          ...identity,
          origin: isFinal ? 'final' : 'added',
          repeats: isRepeat ? writer.alternativeUid(selected.id) : null,
        },
        texts: { title: row.title, description: row.description, rationale: '' },
      });
      if (isFinal) await writeFinal(writer, row, identity.uid);
    },
  };
}

async function writeFinal(
  writer: ProblemWriter,
  row: GoRow<'alternatives'>,
  alternative: string,
): Promise<void> {
  const { analyses, lastChange } = await writer.round();
  const answer = writer.source.contributions.findLast(
    ({ kind, created_at }) =>
      kind === 'final' && Date.parse(created_at) <= Date.parse(row.created_at),
  );
  if (!answer || analyses.length === 0) return;

  const output = writer.uidOf('contribution', answer.id);
  await writer.append(finalRecorded, answer, {
    data: { consumed: [], asOf: lastChange, output, alternative, repaired: false },
  });
}

export function evidenceStep(writer: ProblemWriter, row: GoRow<'evidence'>): Step {
  const alternative = writer.alternativeUid(row.alternative_id);
  const data = { ...writer.identityOf('evidence', row), alternative };
  const texts = { quote: row.quote, source: row.source, check: JSON.stringify(NOT_CHECKED) };
  return { at: row.created_at, write: () => writer.append(evidenceAdded, row, { data, texts }) };
}

export function disagreementStep(writer: ProblemWriter, row: GoRow<'disagreements'>): Step {
  const { created_at, raised_by: reviewer, recommendation, status } = row;
  const identity = writer.identityOf('disagreement', row);

  return {
    at: created_at,
    async write() {
      await writer.append(
        disagreementImported,
        { created_at, author: reviewer },
        {
          data: {
            ...identity,
            reviewer,
            alternative: writer.alternativeUid(row.alternative_id),
            recommendation:
              recommendation === 'accept' || recommendation === 'reject' ? recommendation : null,
          },
          texts: { summary: row.summary, quote: row.quote, reason: row.recommendation_reason },
        },
      );
      if (status === 'open') return;

      await writer.append(
        disagreementResolved,
        { created_at: row.resolved_at ?? created_at },
        {
          data: {
            uid: identity.uid,
            resolution: status === 'deferred' ? 'defer' : (row.resolution ?? 'own'),
            alternative: writer.alternativeUid(row.resolved_alternative_id),
          },
          texts: { note: row.resolution_note },
        },
      );
    },
  };
}
