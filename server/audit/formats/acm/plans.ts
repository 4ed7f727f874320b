import { analysisRecorded, finalRecorded } from '@/server/debate/events';
import { alternativeAdded, problemSelected } from '@/server/problems/events';
import { fromJson, type Db } from '@/server/store/db';
import { subjectOf, type LoggedEvent } from '@/server/store/event';
import { sha256 } from '@/server/store/hashes';
import { dataOf, textOf } from '@/server/store/log';
import { mapping, type Mapping } from './entry';

interface Provenance {
  /** The SHA-256 of the prompt. Null if there was none, or it has been redacted. */
  promptHash: string | null;
  /** The event that holds the prompt. */
  contextRef: string | null;
}

/** A plan is an analysis, or an alternative that can be selected. */
export const PLANS: Mapping[] = [
  mapping(analysisRecorded, async ({ id, data }, db) => {
    const { summary, solution } = fromJson<{ summary: string; solution: { title: string } }>(
      await textOf(db, id, 'analysis'),
    );
    const plan = { planId: data.uid, kind: 'analysis', title: solution.title, rationale: summary };
    return [
      { type: 'PLAN_GENERATED', payload: { ...plan, ...(await provenanceOf(db, data.output)) } },
    ];
  }),

  mapping(alternativeAdded, async (event, db) => {
    const { id, data } = event;
    const payload = {
      planId: data.uid,
      kind: 'alternative',
      origin: data.origin,
      title: await textOf(db, id, 'title'),
      rationale: (await textOf(db, id, 'rationale')) || (await textOf(db, id, 'description')),
      ...(await provenanceOf(db, data.origin === 'final' ? await finalOutput(db, event) : null)),
    };
    return [{ type: 'PLAN_GENERATED', payload }];
  }),

  mapping(
    problemSelected,
    async ({ id, stream, data, actor, authority, channel, key = null }, db) => {
      const approvals = await db.approval.findMany({
        where: { problemUid: subjectOf({ stream }), selectionUid: data.uid },
        orderBy: { depth: 'asc' },
      });
      const payload = {
        planId: data.alternative,
        selectionId: data.uid,
        rationale: await textOf(db, id, 'rationale'),
        selector: { actor, authority, channel, key },
        approvals: approvals.map(({ uid, digest, createdAt }) => ({
          approvalId: uid,
          briefDigest: digest,
          timestamp: createdAt,
        })),
      };
      return [{ type: 'PLAN_SELECTED', payload }];
    },
  ),
];

async function finalOutput(
  db: Db,
  { stream, depth, data }: LoggedEvent<{ uid: string }>,
): Promise<string | null> {
  const finals = await db.event.findMany({
    where: { stream, depth: depth + 1, type: finalRecorded.type },
  });
  const own = finals
    .map((final) => dataOf(finalRecorded, final))
    .find(({ alternative }) => alternative === data.uid);
  return own?.output ?? null;
}

async function provenanceOf(db: Db, outputUid: string | null): Promise<Provenance> {
  const output = outputUid && (await db.output.findUnique({ where: { uid: outputUid } }));
  const uid = output ? output.promptUid : null;
  const prompt = uid && (await db.prompt.findUnique({ where: { uid } }));
  if (!prompt) return { promptHash: null, contextRef: null };

  const { body, redactedBy } = await db.text.findUniqueOrThrow({
    where: { eventId_name: { eventId: prompt.eventId, name: 'prompt' } },
  });
  return { promptHash: redactedBy ? null : sha256(body), contextRef: prompt.eventId };
}
