import type { Authority } from '@/machines/chart';
import type { Channel } from '@/server/store/event';

/** One thing that was done or refused. */
export interface AuditRow {
  /** For a row that is an event, the event's id. */
  id: string;
  at: string;
  /** Null where none is established. `notAttributed` then says why. */
  authority: Authority | null;
  notAttributed: string | null;
  /** Such as `problem:approved` or `agent:tool.use`. */
  action: string;
  subject: string;
  /** Such as `done`, `allow`, `deny`, `pass`, `fail`, `stopped` or `unanswered`. */
  outcome: string;
  reason: string;
  actor: string | null;
  channel: Channel | null;
  /** The name of the key that established the person's authority. */
  key: string | null;
  /** For a tool call: the tool's name. */
  tool: string | null;
  /** The program on whose word this rests, when Decision Ledger did not see it happen. */
  reportedBy: string | null;
  problemId: number | null;
  jobId: string | null;
  /** It came by import or sync, so its authority is as the source stated it. */
  arrived: boolean;
  /** How many like it this row stands for, and when the last of them was. */
  count: number;
  lastAt: string;
}

type Essentials = Pick<
  AuditRow,
  'id' | 'at' | 'authority' | 'action' | 'subject' | 'outcome' | 'reason'
>;

export function auditRow(fields: Essentials & Partial<AuditRow>): AuditRow {
  return {
    notAttributed: null,
    actor: null,
    channel: null,
    key: null,
    tool: null,
    reportedBy: null,
    problemId: null,
    jobId: null,
    arrived: false,
    count: 1,
    lastAt: fields.at,
    ...fields,
  };
}

/** The authorities that decide in the person's place. An agent's word decides nothing. */
export const IN_THE_PERSONS_PLACE: Authority[] = ['rule', 'timer', 'nobody'];

export function isWithoutThePerson({ authority }: AuditRow): boolean {
  return authority === null || IN_THE_PERSONS_PLACE.includes(authority);
}
