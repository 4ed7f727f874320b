import { isObjection, type Severity } from '@/machines/stance';
import { labelled, lines, paragraphs, quoted } from '@/server/prompts/text';
import { findingText } from './review-prompt';
import type { SendingView } from './view';

/** Enough to act on, and small enough to be carried in every later prompt. */
const EXCERPT_LENGTH = 4000;

/** Something that the person can tick, to have it fixed. */
export interface Fixable {
  /** As it is typed at a terminal: `N2`, `R14.1`, `C1`, `check1` or `failure`. */
  id: string;
  label: string;
  text: string;
  severity: Severity | null;
  forBrief: string;
}

export function fixablesOf(view: SendingView): Fixable[] {
  return [
    ...failureIn(view),
    ...failedChecksIn(view),
    ...commentsIn(view),
    ...findingsIn(view),
    ...unclearIn(view),
  ];
}

/** Checks go by number, because a brief is the one place for their commands. */
export function failedChecksIn({ checks }: SendingView): Fixable[] {
  return checks.flatMap(({ name, passed, output }, index) =>
    passed
      ? []
      : {
          id: `check${index + 1}`,
          label: 'A failed check',
          text: name,
          severity: null,
          forBrief: labelled(`Output of check ${index + 1}, which failed`, endOf(output)),
        },
  );
}

export function accountOf({
  outcome,
  job,
  warnings,
  report,
  reverted,
  agentSucceeded,
  byHand,
}: SendingView): string {
  const ending =
    agentSucceeded || (byHand && outcome === 'sent')
      ? 'finished'
      : `did not finish${outcome === 'sent' ? '' : ` (${outcome})`}`;
  const relevant = warnings.filter(
    ({ kind }) => kind === 'nothingChanged' || kind === 'callsDenied',
  );

  return paragraphs(
    `The last attempt to implement the decision ${ending}${reverted ? ', and was reverted' : ''}.`,
    job?.error && labelled(agentSucceeded ? 'What happened then' : 'Cause', endOf(job.error.cause)),
    relevant.map(({ message }) => message).join(' '),
    report && labelled('The implementer’s report', endOf(report)),
  );
}

function failureIn(view: SendingView): Fixable[] {
  const nothingChanged = view.warnings.find(({ kind }) => kind === 'nothingChanged');
  const text =
    (view.applied && view.agentSucceeded ? undefined : view.job?.error?.cause) ??
    nothingChanged?.message;
  if (text === undefined) return [];
  return [
    {
      id: 'failure',
      label: 'What went wrong, with the report',
      text,
      severity: null,
      forBrief: accountOf(view),
    },
  ];
}

function commentsIn({ comments }: SendingView): Fixable[] {
  return comments.map(({ path, line, removed, body }, index) => {
    const place = `${path}:${line}`;
    const what = `The developer comments on ${removed ? 'the removed line ' : ''}${quoted(place)}`;
    return {
      id: `C${index + 1}`,
      label: `Your comment on ${place}`,
      text: body,
      severity: null,
      forBrief: labelled(what, body),
    };
  });
}

function findingsIn({ findings }: SendingView): Fixable[] {
  return findings
    .filter(({ isOpen }) => isOpen)
    .map((finding) => {
      const { key: id, reviewer, text, severity, verdicts } = finding;
      const objections = verdicts.filter(({ stance, reason }) => isObjection(stance) && reason);
      const forBrief = lines(
        `A reviewer found ${findingText(finding)}`,
        objections.map(({ reason }) => labelled('Why it is not yet fixed', reason)),
      );
      return { id, label: `${id}, from ${reviewer}`, text, severity, forBrief };
    });
}

function unclearIn({ unclear }: SendingView): Fixable[] {
  return unclear.map(({ replyId, passage, reviewer, text }) => ({
    id: `R${replyId}.${passage + 1}`,
    label: `Unclear words of ${reviewer}`,
    text,
    severity: null,
    forBrief: labelled('A reviewer also wrote', text),
  }));
}

function endOf(text: string): string {
  return text.length > EXCERPT_LENGTH ? `…${text.slice(-EXCERPT_LENGTH).toWellFormed()}` : text;
}
