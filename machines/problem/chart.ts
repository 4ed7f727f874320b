import { and, assign, setup } from 'xstate';
import type { Chart, ChartState } from '../chart';
import { firstUnmet, toGuards } from '../guards';
import { tagsIn } from '../tags';
import {
  emptyProblem,
  isDelivered,
  restsOn,
  type ProblemContext,
  type ReturnState,
} from './context';
import { problemEventData, type ProblemEvent } from './events';
import { remember } from './remember';
import { needs, refusedIn, requirements, type RequirementName } from './requirements';

export type ProblemStatus = keyof typeof refusedIn;
export type ProblemState = ChartState<ProblemStatus, ProblemContext>;

export type ProblemTag =
  /** A new final proposal may be selected: that undoes no approval, and passes over no conflict. */
  | 'choosing'
  /** Its selection has an approval, though a later decision may have taken its place. */
  | 'decided'
  /** That approval stands. */
  | 'inForce'
  /** It stands and no implementation is changing its files, so drift from its quotes counts. */
  | 'watched'
  /** Its brief is being implemented, or has been. */
  | 'dispatched';

const problemSetup = setup({
  types: { context: {} as ProblemContext, events: {} as ProblemEvent, tags: {} as ProblemTag },
  actions: {
    remember: assign(({ context, event }) => remember(context, event)),
    setAside: assign(({ context: { selection, approval } }, from: ReturnState) => ({
      takenBack: { selection, approval, from },
    })),
  },
  guards: {
    ...toGuards<ProblemContext, ProblemEvent, RequirementName>(requirements),

    basisHasChanged: ({ context }) => !restsOn(context, context.approval?.basis ?? []),
    basisIsAsApproved: ({ context }) => restsOn(context, context.approval?.basis ?? []),
    wasDelivered: ({ event }) => event.type === 'sending.ended' && event.outcome === 'sent',
    wasKept: ({ event }) => event.type === 'sending.ended' && event.outcome === 'kept',
    earlierWorkStands: ({ context, event }) =>
      (!('keepsEarlier' in event) || event.keepsEarlier) &&
      isDelivered({ ...context, ...remember(context, event) }),
    isAccepted: ({ context }) => context.approval?.accepted ?? false,
    concernsOtherWork: ({ context, event }) =>
      'uid' in event && event.uid !== context.approval?.attempts.at(-1)?.uid,
    isDelivered: ({ context }) => isDelivered(context),
    concernsDeliveredWork: ({ context, event }) =>
      'uid' in event && (context.approval?.delivered.includes(event.uid) ?? false),
    wasDeferred: ({ context }) => context.takenBack?.from === 'deferred',
    wasApproved: ({ context }) => context.takenBack?.from === 'approved',
    wasBuilt: ({ context }) => context.takenBack?.from === 'built',
    wasSent: ({ context }) => context.takenBack?.from === 'sent',
    /** Made in another copy of the ledger, without sight of the different choice made here. */
    contradictsUnseenChoice: ({ context: { selection }, event }) =>
      'replaces' in event &&
      selection !== null &&
      event.replaces !== selection.uid &&
      selection.alternative !== ('alternative' in event ? event.alternative : null),
  },
});

type Condition =
  | 'wasDelivered'
  | 'wasKept'
  | 'concernsOtherWork'
  | 'earlierWorkStands'
  | 'isDelivered'
  | 'concernsDeliveredWork'
  | 'wasDeferred'
  | 'wasApproved'
  | 'wasBuilt'
  | 'wasSent'
  | 'contradictsUnseenChoice';

/** A transition that the event's requirements guard. Without a target, the state stays. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- XState infers it
function take(type: ProblemEvent['type'], target?: ProblemStatus, ...conditions: Condition[]) {
  const guards: (RequirementName | Condition)[] = [...needs[type], ...conditions];
  return { target, guard: and(guards as [RequirementName]), actions: 'remember' } as const;
}

const editing = {
  'problem.edited': take('problem.edited'),
  'problem.deleted': take('problem.deleted'),
  'alternative.edited': take('alternative.edited'),
  'alternative.deleted': take('alternative.deleted'),
  'alternative.restored': take('alternative.restored'),
  'point.ruled': take('point.ruled'),
  'ruling.withdrawn': take('ruling.withdrawn'),
  'disagreement.resolved': take('disagreement.resolved'),
  'disagreement.reopened': take('disagreement.reopened'),
  'sending.discarded': take('sending.discarded'),
  'sending.reverted': take('sending.reverted'),
  'sending.revertUndone': take('sending.revertUndone'),
};

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- XState infers it
function choosing(afterSelection: ProblemStatus) {
  return {
    ...editing,
    'problem.selected': [
      take('problem.selected', 'conflicted', 'contradictsUnseenChoice'),
      take('problem.selected', afterSelection),
    ],
    'problem.deferred': [
      take('problem.deferred', 'conflicted', 'contradictsUnseenChoice'),
      take('problem.deferred', 'deferred'),
    ],
  };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- XState infers it
function reopening(from: ReturnState) {
  const actions = [{ type: 'setAside', params: from }, 'remember'] as const;
  return { 'problem.reopened': { ...take('problem.reopened', 'open'), actions } };
}

const approving = { 'problem.approved': take('problem.approved', 'approved') };
const voiding = { 'approval.voided': take('approval.voided', 'staleApproval') };

const actingOnApproval = {
  'approval.amended': take('approval.amended', 'approved'),
  'sending.started': take('sending.started', 'sending'),
  'sending.applied': take('sending.applied', 'sent'),
  'problem.superseded': take('problem.superseded', 'superseded'),
};

const withWorkInPlace = {
  ...choosing('selected'),
  ...reopening('sent'),
  ...actingOnApproval,
  'sending.reverted': [
    take('sending.reverted', 'sent', 'earlierWorkStands'),
    take('sending.reverted', 'approved', 'concernsDeliveredWork'),
    take('sending.reverted'),
  ],
};

export const problemMachine = problemSetup.createMachine({
  id: 'problem',
  context: emptyProblem,
  initial: 'open',
  on: {
    'alternative.added': take('alternative.added'),
    'problem.restored': take('problem.restored'),
    'sending.assessed': take('sending.assessed'),
  },
  states: {
    open: {
      tags: 'choosing',
      on: {
        ...choosing('selected'),
        'problem.created': take('problem.created'),
        'reopening.undone': [
          take('reopening.undone', 'deferred', 'wasDeferred'),
          take('reopening.undone', 'approved', 'wasApproved'),
          take('reopening.undone', 'built', 'wasBuilt'),
          take('reopening.undone', 'sent', 'wasSent'),
          take('reopening.undone', 'selected'),
        ],
      },
    },
    deferred: {
      tags: 'choosing',
      on: { ...choosing('selected'), ...reopening('deferred') },
    },
    selected: {
      tags: 'choosing',
      on: { ...choosing('selected'), ...reopening('selected'), ...approving },
    },
    approved: {
      tags: ['decided', 'inForce', 'watched'],
      always: { guard: 'basisHasChanged', target: 'staleApproval' },
      on: {
        ...choosing('staleApproval'),
        ...reopening('approved'),
        ...actingOnApproval,
        ...voiding,
        'building.waived': take('building.waived'),
        'sending.revertUndone': [
          take('sending.revertUndone', 'sent', 'concernsDeliveredWork'),
          take('sending.revertUndone'),
        ],
      },
    },
    staleApproval: {
      tags: 'choosing',
      // Withdrawing a ruling that came after the approval puts its basis back.
      always: { guard: 'basisIsAsApproved', target: 'approved' },
      on: {
        ...choosing('staleApproval'),
        ...reopening('approved'),
        ...approving,
        ...voiding,
      },
    },
    sending: {
      tags: ['decided', 'inForce', 'dispatched'],
      on: {
        'sending.ended': [
          take('sending.ended', 'sent', 'wasDelivered'),
          take('sending.ended', 'built', 'wasKept'),
          take('sending.ended', 'sent', 'earlierWorkStands'),
          take('sending.ended', 'approved'),
        ],
      },
    },
    built: {
      tags: ['decided', 'inForce', 'dispatched'],
      on: {
        ...choosing('selected'),
        ...reopening('built'),
        ...actingOnApproval,
        'sending.discarded': [
          take('sending.discarded', undefined, 'concernsOtherWork'),
          take('sending.discarded', 'sent', 'earlierWorkStands'),
          take('sending.discarded', 'approved'),
        ],
      },
    },
    sent: {
      tags: ['decided', 'inForce', 'watched', 'dispatched'],
      // After a later sending that came to nothing, the accepted work is still what stands.
      always: { guard: 'isAccepted', target: 'accepted' },
      on: { ...withWorkInPlace, 'work.accepted': take('work.accepted', 'accepted') },
    },
    accepted: { tags: ['decided', 'inForce', 'watched', 'dispatched'], on: withWorkInPlace },
    superseded: {
      tags: 'decided',
      on: {
        'problem.deleted': take('problem.deleted'),
        'problem.reinstated': [
          take('problem.reinstated', 'sent', 'isDelivered'),
          take('problem.reinstated', 'approved'),
        ],
      },
    },
    conflicted: { on: choosing('selected') },
  },
});

export const problemTags = tagsIn<ProblemStatus, ProblemTag>(problemMachine);

/** The events for which a state has a transition, whatever its guards will say. */
export function eventsTakenIn(status: ProblemStatus): ProblemEvent['type'][] {
  const own = problemMachine.states[status]?.ownEvents ?? [];
  return [...problemMachine.root.ownEvents, ...own] as ProblemEvent['type'][];
}

/** These explain a refusal better than the state does. */
const SAID_IN_ANY_STATE: RequirementName[] = ['byPerson', 'isNotDeleted', 'namesWhatWasTakenBack'];

export const problemChart: Chart<ProblemState> = {
  name: 'problem',
  version: 6,
  machine: problemMachine,
  events: problemEventData,
  explain({ value, context }, event) {
    const taken = event as ProblemEvent;
    const stateHasTransition = eventsTakenIn(value).includes(taken.type);
    const relevant = needs[taken.type].filter(
      (name) => stateHasTransition || SAID_IN_ANY_STATE.includes(name),
    );
    return (
      firstUnmet<ProblemContext, ProblemEvent, RequirementName>(
        requirements,
        relevant,
        context,
        taken,
      ) ?? refusedIn[value]
    );
  },
};
