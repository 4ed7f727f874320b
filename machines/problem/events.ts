import { z } from 'zod';
import { created, uid, type EventsOf } from '../chart';
import { rulingEventData } from '../round/events';
import { PROPOSAL_ORIGINS } from './authors';
import { earlierVersion } from '../versions';

/** Early versions held the brief's SHA-256, by which a guess at redacted words could be tested. */
export const unsalted = { digest: z.string().regex(/^[0-9a-f]{64}$/) };

/** How an implementation came out. All but `complete` fall short of the brief. */
const STANDINGS = [
  'failed',
  'conflict',
  'noChange',
  'checkFailed',
  'checksUnfinished',
  'partial',
  'complete',
] as const;

export type Standing = (typeof STANDINGS)[number];

const FIRST_OUTCOMES = ['sent', 'failed', 'cancelled', 'interrupted'] as const;
const amendment = z.object({ ...created, amends: uid });
const firstEnding = z.object({ uid, outcome: z.enum(FIRST_OUTCOMES) });
const firstRevert = z.object({ uid });

/** Whether the decision's earlier work still counts afterwards. In version 1 it never did. */
const keepsEarlier = z.boolean();

const firstAlternative = z.object({
  ...created,
  /** Typed in, taken from an analysis, a final proposal, or the answer to a disagreement. */
  origin: z.enum(['added', 'analysis', 'final', 'own']),
  /** The selected alternative, when a final proposal only says the same again. */
  repeats: uid.nullable(),
});

const ALTERNATIVE_ORIGINS = [
  ...firstAlternative.shape.origin.options,
  ...PROPOSAL_ORIGINS,
] as const;

export type AlternativeOrigin = (typeof ALTERNATIVE_ORIGINS)[number];

export const problemEventData = {
  'problem.created': z.object({ ...created, parent: uid.nullable() }),
  'problem.edited': z.object({}),
  /** `root` is the problem that the person deleted: this one, or an ancestor. */
  'problem.deleted': z.object({ root: uid }),
  'problem.restored': z.object({}),

  'alternative.added': firstAlternative.extend({ origin: z.enum(ALTERNATIVE_ORIGINS) }),
  'alternative.edited': z.object({ uid }),
  'alternative.deleted': z.object({ uid }),
  'alternative.restored': z.object({ uid }),

  ...rulingEventData,

  /** `replaces` is the selection that the person saw, which reveals a concurrent one. */
  'problem.selected': z.object({
    ...created,
    alternative: uid,
    replaces: uid.nullable(),
    fromFinal: z.boolean(),
  }),
  'problem.deferred': z.object({ ...created, replaces: uid.nullable() }),
  'problem.reopened': z.object({}),
  /** `selection` is the one that the reopening took back. */
  'reopening.undone': z.object({ selection: uid }),
  /** `successor` is a problem or a light record. */
  'problem.superseded': z.object({ successor: uid }),
  /** Its successor was deleted, or lost its approval. */
  'problem.reinstated': z.object({ successor: uid }),

  /** `basis` holds the ids of the events on which the brief rests. */
  'problem.approved': z.object({ ...created, selection: uid, basis: z.array(z.string()) }),
  /**
   * A new approval whose brief is the previous one with an addendum. With no `basis`, as in version 1,
   * it rests on what that one did, and starts with none of its work.
   */
  'approval.amended': amendment.extend({ basis: z.array(z.string()).nullable() }),
  /** Its brief was redacted, and so is no longer the one that was approved. */
  'approval.voided': z.object({ approval: uid }),
  'building.waived': z.object({}),

  'sending.started': z.object({ ...created, approval: uid, byHand: z.boolean() }),
  /** `kept`: the agent succeeded in its private copy, and the result could not be applied. */
  'sending.ended': z.object({ uid, outcome: z.enum([...FIRST_OUTCOMES, 'kept']), keepsEarlier }),
  /** Work that has none, as from format 2 or the Go program, waits for no acceptance. */
  'sending.assessed': z.object({ uid, standing: z.enum(STANDINGS) }),
  /** The person applies or discards a result that was kept. */
  'sending.applied': z.object({ uid }),
  'sending.discarded': z.object({ uid }),
  'sending.reverted': firstRevert.extend({ keepsEarlier }),
  'sending.revertUndone': z.object({ uid }),
  /** `uid` is the latest sending that stands, which is the one that the person was shown. */
  'work.accepted': z.object({ uid }),
};

const firstApproval = z.object({
  ...created,
  selection: uid,
  basis: z.array(z.string()),
  ...unsalted,
});
const firstAmendment = amendment.extend(unsalted);
const secondAmendment = firstAmendment.extend({ basis: z.array(z.string()).nullable() });

const alone = <Data extends object>(data: Data): object => ({ ...data, keepsEarlier: false });

export const earlierProblemEvents = {
  'alternative.added': [earlierVersion(firstAlternative, (data) => data)],
  'problem.approved': [earlierVersion(firstApproval, (data) => data)],
  'approval.amended': [
    earlierVersion(firstAmendment, (data) => ({ ...data, basis: null })),
    earlierVersion(secondAmendment, (data) => data),
  ],
  'sending.ended': [earlierVersion(firstEnding, alone)],
  'sending.reverted': [earlierVersion(firstRevert, alone)],
};

export type ProblemEvent = EventsOf<typeof problemEventData>;
