import { canMerge } from '../round/merged';
import type { ChartEvent } from '../chart';
import type { CycleEvent } from '../cycle/events';
import { situationOf } from '../cycle/situation';
import type { Group } from '../group-by';
import { basisOf } from '../problem/context';
import type { ProblemEvent } from '../problem/events';
import type { RoundEvent } from '../round/events';
import type { ChartStates } from './charts';
import type { EventType } from './wording';

type DataOf<Event> = Partial<Omit<Event, keyof ChartEvent>>;
type Probes = {
  [Type in EventType]?: DataOf<Extract<ProblemEvent | RoundEvent | CycleEvent, { type: Type }>>[];
};

/** Names nothing in any ledger. */
const NOTHING = '';

/**
 * The events of one type that the person could send now, with only the data that guards read. They
 * are made from what the context holds, and judge nothing: the chart says which it would take.
 */
export function probesIn(states: ChartStates): (type: EventType) => Group<ChartEvent> {
  const candidates = candidatesIn(states);

  return (type) => {
    const [first = {}, ...others]: object[] = candidates[type] ?? [];
    const toEvent = (data: object): ChartEvent => ({
      ...data,
      type,
      id: NOTHING,
      authority: 'person',
    });
    return [toEvent(first), ...others.map(toEvent)];
  };
}

function candidatesIn({
  problem: { context: problem },
  round: roundState,
  cycle,
}: ChartStates): Probes {
  const round = roundState.context;
  const inJob = { job: cycle.context.jobs.at(-1), seen: situationOf(roundState) };
  const { selection, approval } = problem;
  const replaces = selection?.uid ?? null;

  const alternatives = orNothing(problem.alternatives.map(({ uid }) => uid));
  const eachAlternative = alternatives.map((uid) => ({ uid }));
  const mergeable = round.points.filter(canMerge).map(({ key }) => key);
  const placed = round.placed.at(-1)?.passage;
  const eachPoint = orNothing(round.points.map(({ key }) => key)).map((key) => ({ key }));

  const eachReply = orNothing(round.replies.map(({ uid }) => uid)).map((reply) => ({ reply }));

  const reverted = approval?.reverted ?? [];
  const standing = approval?.delivered.filter((uid) => !reverted.includes(uid)) ?? [];
  const eachAttempt = orNothing(approval?.attempts.map(({ uid }) => uid) ?? []).map((uid) => ({
    uid,
  }));

  return {
    'alternative.edited': eachAlternative,
    'alternative.deleted': eachAlternative,
    'alternative.restored': eachAlternative,
    'problem.selected': alternatives.map((alternative) => ({ alternative, replaces })),
    'problem.deferred': [{ replaces }],
    'reopening.undone': [{ selection: problem.takenBack?.selection?.uid ?? NOTHING }],
    'problem.reinstated': [{ successor: problem.successor ?? NOTHING }],
    'problem.approved': [{ selection: selection?.uid, basis: basisOf(problem) }],
    'approval.amended': [{ amends: approval?.uid, basis: basisOf(problem) }],
    'approval.voided': [{ approval: approval?.uid }],
    'sending.started': [{ approval: approval?.uid }],
    'sending.ended': (['sent', 'failed'] as const).map((outcome) => ({
      uid: problem.sending ?? NOTHING,
      outcome,
      keepsEarlier: true,
    })),
    'work.accepted': [{ uid: standing.at(-1) ?? NOTHING }],
    'sending.applied': eachAttempt,
    'sending.discarded': eachAttempt,
    'sending.reverted': orNothing(standing).map((uid) => ({ uid, keepsEarlier: true })),
    'sending.revertUndone': orNothing(reverted).map((uid) => ({ uid })),

    'cycle.started': [inJob],
    'cycle.proposed': [inJob],
    'cycle.reviewed': [inJob],
    'cycle.analysed': [inJob],
    'cycle.halted': [inJob],
    // To go on is to go on without whoever has not replied.
    'cycle.resumed': [{ ...inJob, seen: { ...inJob.seen, reviewersDue: 0 }, unasked: false }],

    'primary.started': [{ stage: 'analyse' }, { stage: 'finalise' }],
    'primary.stopped': [{ job: round.job ?? NOTHING }],
    'question.answered': orNothing(round.questions).map((question) => ({ question })),
    'answer.withdrawn': orNothing(round.questions).map((question) => ({ question })),
    'point.merged': eachPoint.map(({ key }) => ({
      key,
      into: mergeable.find((other) => other !== key) ?? NOTHING,
    })),
    'point.unmerged': eachPoint,
    'passage.unplaced': [
      { reply: placed?.reply ?? round.replies.at(-1)?.uid ?? NOTHING, passage: placed?.index ?? 0 },
    ],
    'disagreement.reopened': orNothing(round.disagreements.map(({ uid }) => uid)).map((uid) => ({
      uid,
    })),
    'point.queried': eachPoint,
    'point.ruled': eachPoint,
    'ruling.withdrawn': eachPoint,
    'reply.corrected': eachPoint.map(({ key }) => ({
      key,
      reply: round.replies.at(-1)?.uid ?? NOTHING,
    })),
    'passage.placed': eachReply.map((each) => ({
      ...each,
      passages: [],
      as: 'nothing',
      key: null,
    })),
    'reply.moved': eachReply,
    'reply.withdrawn': eachReply,
    'disagreement.resolved': orNothing(round.disagreements.map(({ uid }) => uid)).map((uid) => ({
      uid,
      resolution: 'reject',
    })),
  };
}

/** With nothing to name there is still one probe, for a guard to refuse. */
function orNothing(names: string[]): string[] {
  return names.length > 0 ? names : [NOTHING];
}
