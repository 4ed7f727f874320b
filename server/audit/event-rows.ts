import { describeEvent } from '@/server/views/describe-event';
import { wentWrong } from '@/server/views/went-wrong';
import { fromJson } from '@/server/store/db';
import { subjectOf, type LoggedEvent } from '@/server/store/event';
import { auditRow, type AuditRow } from './row';
import type { StreamSubject } from './subjects';

/** A run may report a hundred denied calls. Those past this many share a row. */
const DENIALS_LISTED = 5;

export const MOST_ROWS_PER_EVENT = DENIALS_LISTED + 2;

/** The texts that say why, in order of preference. A row quotes the start of the first it has. */
export const TELLING_TEXTS = [
  'cause',
  'outcome',
  'reason',
  'rationale',
  'question',
  'note',
  'title',
  'body',
  'text',
];

/** Devplane's names, where it has one. Any other action is named after its event's type. */
const ACTIONS: Partial<Record<string, string>> = {
  'question.answered': 'agent:question',
  'question.lapsed': 'agent:question',
  'question.overtaken': 'agent:question',
  'sending.checked': 'gate:run',
  'job.capReached': 'run:stop',
};

const OUTCOMES: Partial<Record<string, string | ((data: never) => string)>> = {
  'question.answered': 'chosen',
  'question.lapsed': 'assumed',
  'question.overtaken': 'unanswered',
  'problem.selected': 'chosen',
  'point.ruled': 'chosen',
  'disagreement.resolved': 'chosen',
  'problem.approved': 'allow',
  'approval.amended': 'allow',
  'job.capReached': 'stopped',
  'job.stopped': ({ code }: { code: string }) => (code === 'refused' ? 'deny' : 'stopped'),
  'job.interrupted': 'stopped',
  'run.ended': ({ failure }: { failure: string | null }) => endingOf(failure ?? 'done'),
  'sending.ended': ({ outcome }: { outcome: string }) => endingOf(outcome),
  'sending.checked': ({ passed }: { passed: boolean }) => (passed ? 'pass' : 'fail'),
};

export interface EventFacts {
  /** Its `texts` are the starts of the telling ones. */
  event: LoggedEvent;
  applied: boolean;
  arrived: boolean;
  about: StreamSubject | undefined;
  /** For the end of a run: who ran, and the JSON list of the calls reported as denied. */
  run: { agent: string; denials: string } | undefined;
}

/** Oldest first: the calls that a run had denied, then the event itself. */
export function rowsOfEvent({ event, applied, arrived, about, run }: EventFacts): AuditRow[] {
  const { id, at, type, data, stream, actor, authority, channel, key = null } = event;
  const outcome = OUTCOMES[type] ?? (wentWrong(type, data) ? 'fail' : 'done');
  const said = TELLING_TEXTS.map((name) => event.texts[name]).find(Boolean);
  const isNews = said && !about?.subject.endsWith(said);
  const reason = describeEvent(type, data) + (isNews ? `: ${said}` : '');

  const row = auditRow({
    ...{ id, at, authority, channel, key, arrived, reason },
    actor: authority === 'nobody' ? null : actor,
    action: ACTIONS[type] ?? type.replace('.', ':'),
    outcome: typeof outcome === 'string' ? outcome : outcome(data as never),
    subject: stream.replace(':', ' '),
    jobId: stream.startsWith('job:') ? subjectOf(event) : (event.correlation ?? null),
    ...about,
  });

  if (applied) return [...(run ? deniedCalls(row, run) : []), row];
  return [{ ...row, outcome: 'not_applied', reason: `Had no effect after a merge. ${reason}` }];
}

function deniedCalls(ending: AuditRow, run: NonNullable<EventFacts['run']>): AuditRow[] {
  const calls = fromJson<string[]>(run.denials);

  return calls.slice(0, DENIALS_LISTED + 1).map((call, index) => {
    const count = index < DENIALS_LISTED ? 1 : calls.length - DENIALS_LISTED;
    const others = count > 1 ? `, and ${count - 1} more` : '';

    return {
      ...ending,
      id: `${ending.id}-${index + 1}`,
      authority: null,
      notAttributed: 'the agent’s CLI reported the denial, but not what decided it',
      actor: run.agent,
      reportedBy: run.agent,
      action: 'agent:tool.use',
      // A call is described by its tool and then its input.
      tool: count > 1 ? null : (call.split(' ')[0] ?? null),
      subject: call,
      outcome: 'deny',
      reason: `Denied in a run on ${ending.subject}${others}`,
      count,
    };
  });
}

function endingOf(how: string): string {
  if (how === 'done' || how === 'sent') return 'done';
  return ['timedOut', 'tooMuchOutput', 'cancelled', 'interrupted'].includes(how)
    ? 'stopped'
    : 'fail';
}
