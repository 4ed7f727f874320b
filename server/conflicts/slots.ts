import type { LoggedEvent } from '@/server/store/event';

/** What the data of a problem's events may hold, as far as conflicts go by it. */
interface Data {
  uid?: string;
  number?: number;
  key?: string | null;
  question?: string;
  reply?: string;
  line?: number;
  pinned?: boolean;
  alternative?: string | null;
  resolution?: string;
  side?: string;
  successor?: string;
  parent?: string | null;
  stance?: string | null;
  as?: string;
  reviewer?: string | null;
  reviewers?: string[];
  returnsOn?: string;
  raised?: string[];
  points?: { key: string }[];
  basis?: string[] | null;
  selection?: string;
  amends?: string;
  approval?: string;
  answer?: string | null;
  deferral?: string;
  replaces?: string | null;
  kept?: string[];
  dropped?: string[];
}

export type ProblemEvent = LoggedEvent<Data>;

export const DECISION = 'decision';
export const EXISTENCE = 'existence';

const ofDecision = (): string => DECISION;
const ofAlternative = ({ uid }: Data): string => `alternative:${uid}`;
const ofRuling = ({ key }: Data): string => `ruling:${key}`;
const ofObjection = ({ uid }: Data): string => `objection:${uid}`;
const ofAnswer = ({ question }: Data): string => `answer:${question}`;
const ofPassage = ({ reply, line }: Data): string => `passage:${reply}:${line}`;
const ofReply = ({ reply }: Data): string => `reply:${reply}`;

const SLOTS: Record<string, (data: Data) => string | null> = {
  'problem.edited': () => 'text',
  'problem.moved': () => 'parent',
  'problem.deleted': () => EXISTENCE,
  'problem.restored': () => EXISTENCE,
  'alternative.edited': ofAlternative,
  'alternative.deleted': ofAlternative,
  'alternative.restored': ofAlternative,
  'point.ruled': ofRuling,
  'ruling.withdrawn': ofRuling,
  'disagreement.resolved': ofObjection,
  'disagreement.reopened': ofObjection,
  'question.answered': ofAnswer,
  'answer.withdrawn': ofAnswer,
  'reply.corrected': ({ reply, key }) => `stance:${reply}:${key}`,
  'passage.placed': ofPassage,
  'passage.unplaced': ofPassage,
  'reply.moved': ofReply,
  'reply.withdrawn': ofReply,
  'reviewers.chosen': ({ pinned }) => (pinned ? 'reviewers' : null),
  'domain.set': () => 'domain',
  'problem.superseded': () => 'successor',
  'problem.reinstated': () => 'successor',

  'problem.selected': ofDecision,
  'problem.deferred': ofDecision,
  'deferral.dated': ofDecision,
  'problem.reopened': ofDecision,
  'reopening.undone': ofDecision,
  'problem.approved': ofDecision,
  'approval.amended': ofDecision,
  'building.waived': ofDecision,
  'sending.started': ofDecision,
};

/**
 * What an act of the person settles, such as `ruling:K1`. A slot holds one thing at a time, so an
 * act replaces those of its slot that it has seen. Null for any other event, and for one that was
 * read from another program's files, which two copies may each have done.
 */
export function slotOf({ type, data, authority, channel }: ProblemEvent): string | null {
  return authority === 'person' && channel !== 'import' ? (SLOTS[type]?.(data) ?? null) : null;
}

export function kindOfSlot(slot: string): string {
  return slot.replace(/:.*/s, '');
}

/** An approval names the very events that it rests on, so of two that agree only one may count. */
export function isInBasis(slot: string): boolean {
  return ['text', 'alternative', 'ruling', 'objection', DECISION].includes(kindOfSlot(slot));
}

export function isApproval({ type }: ProblemEvent): boolean {
  return type === 'problem.approved' || type === 'approval.amended';
}

export function isSending({ type }: ProblemEvent): boolean {
  return type === 'sending.started';
}

/** It concerns the approval that stood in its copy, and does not say which that was. */
export function namesNoApproval({ type }: ProblemEvent): boolean {
  return type === 'building.waived' || type === 'reopening.undone';
}
