import type { Approval, ProblemContext } from './context';
import type { ProblemEvent, Standing } from './events';

/** What an event that the chart has accepted changes in its context. */
export function remember(context: ProblemContext, event: ProblemEvent): Partial<ProblemContext> {
  switch (event.type) {
    case 'problem.created':
    case 'problem.edited':
      return { textEventId: event.id };
    case 'problem.deleted':
      return { deleted: true };
    case 'problem.restored':
      return { deleted: false };

    case 'alternative.added': {
      const added = { uid: event.uid, eventId: event.id, deleted: false };
      const repeated = event.repeats !== null && event.repeats === context.selection?.alternative;
      const newerFinal = repeated ? null : event.uid;
      return {
        alternatives: [...context.alternatives, added],
        ...(event.origin === 'final' && withApproval(context, () => ({ newerFinal }))),
      };
    }
    case 'alternative.edited':
      return withAlternative(context, event.uid, { eventId: event.id });
    case 'alternative.deleted':
      return {
        ...withAlternative(context, event.uid, { deleted: true }),
        ...withApproval(context, ({ newerFinal }) => ({
          newerFinal: newerFinal === event.uid ? null : newerFinal,
        })),
      };
    case 'alternative.restored':
      return withAlternative(context, event.uid, { deleted: false });

    case 'point.ruled':
      return {
        rulings: [...rulingsExcept(context, event.key), { key: event.key, eventId: event.id }],
      };
    case 'ruling.withdrawn':
      return { rulings: rulingsExcept(context, event.key) };
    case 'disagreement.resolved':
      // A deferred disagreement is left out of the brief, so the approval does not rest on it.
      if (event.resolution === 'defer') return {};
      return { resolutions: [...context.resolutions, { uid: event.uid, eventId: event.id }] };
    case 'disagreement.reopened':
      return { resolutions: context.resolutions.filter(({ uid }) => uid !== event.uid) };

    case 'problem.selected':
      return {
        selection: { uid: event.uid, eventId: event.id, alternative: event.alternative },
        takenBack: null,
        ...withApproval(context, () => ({ newerFinal: null })),
      };
    case 'problem.deferred':
      return {
        selection: { uid: event.uid, eventId: event.id, alternative: null },
        approval: null,
        takenBack: null,
      };
    case 'problem.reopened':
      return { selection: null, approval: null };
    case 'reopening.undone': {
      const { selection = null, approval = null } = context.takenBack ?? {};
      return { selection, approval, takenBack: null };
    }
    case 'problem.superseded':
      return { successor: event.successor };
    case 'problem.reinstated':
      return { successor: null };

    case 'problem.approved':
      return { approval: freshApproval(event, event.basis) };
    case 'approval.amended':
      return { approval: amendedApproval(context, event) };
    case 'approval.voided':
      // No problem rests on nothing, so the approval is stale for good.
      return withApproval(context, () => ({ basis: [] }));
    case 'building.waived':
      return withApproval(context, () => ({ nothingToBuild: true }));

    case 'sending.started': {
      const attempt = { uid: event.uid, byHand: event.byHand, standing: null };
      return {
        sending: event.uid,
        ...withApproval(context, (approval) => ({
          nothingToBuild: false,
          attempts: [...withFailuresAnswered(approval), attempt],
        })),
      };
    }
    case 'sending.ended':
      return { sending: null, ...(event.outcome === 'sent' && withDelivery(context, event.uid)) };
    case 'sending.assessed':
      return withStanding(context, event.standing, event.uid);
    case 'sending.applied':
      return withDelivery(context, event.uid);
    // Once the work has changed, an approval that was taken back no longer describes it.
    case 'sending.discarded':
      return { takenBack: null, ...withStanding(context, null, event.uid) };
    case 'sending.reverted':
      return {
        takenBack: null,
        ...withApproval(context, ({ reverted, delivered, accepted }) => ({
          reverted: [...reverted, event.uid],
          accepted: accepted && !delivered.includes(event.uid),
        })),
      };
    case 'sending.revertUndone':
      return {
        takenBack: null,
        ...withApproval(context, ({ reverted }) => ({
          reverted: reverted.filter((uid) => uid !== event.uid),
        })),
      };
    case 'work.accepted':
      return withApproval(context, (approval) => ({
        accepted: true,
        attempts: withFailuresAnswered(approval),
      }));

    default:
      return {};
  }
}

function freshApproval({ uid }: { uid: string }, basis: string[]): Approval {
  return {
    uid,
    basis,
    nothingToBuild: false,
    newerFinal: null,
    attempts: [],
    delivered: [],
    reverted: [],
    accepted: false,
  };
}

function amendedApproval(
  context: ProblemContext,
  event: Extract<ProblemEvent, { type: 'approval.amended' }>,
): Approval {
  const { approval } = context;
  if (!approval || !event.basis) return freshApproval(event, approval?.basis ?? []);

  const { delivered, reverted, accepted } = approval;
  const work = { attempts: withFailuresAnswered(approval), delivered, reverted, accepted };
  return { ...freshApproval(event, event.basis), ...work };
}

/** Going on in any way is the answer to an attempt that delivered nothing. */
function withFailuresAnswered({ attempts, delivered }: Approval): Approval['attempts'] {
  return attempts.map((each) =>
    delivered.includes(each.uid) ? each : { ...each, standing: null },
  );
}

function withDelivery(context: ProblemContext, uid: string): Partial<ProblemContext> {
  return withApproval(context, (approval) => ({
    attempts: withFailuresAnswered(approval),
    delivered: [...approval.delivered, uid],
    accepted: false,
  }));
}

function withStanding(
  context: ProblemContext,
  standing: Standing | null,
  uid: string,
): Partial<ProblemContext> {
  return withApproval(context, ({ attempts }) => ({
    attempts: attempts.map((each) => (each.uid === uid ? { ...each, standing } : each)),
  }));
}

function withApproval(
  { approval }: ProblemContext,
  change: (approval: Approval) => Partial<Approval>,
): Partial<ProblemContext> {
  return approval ? { approval: { ...approval, ...change(approval) } } : {};
}

function withAlternative(
  { alternatives }: ProblemContext,
  uid: string,
  change: { eventId: string } | { deleted: boolean },
): Partial<ProblemContext> {
  return {
    alternatives: alternatives.map((each) => (each.uid === uid ? { ...each, ...change } : each)),
  };
}

function rulingsExcept({ rulings }: ProblemContext, key: string): ProblemContext['rulings'] {
  return rulings.filter((ruling) => ruling.key !== key);
}
