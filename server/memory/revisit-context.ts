import { linesOf } from '@/server/problems/quotes/project-file';
import { evidenceLine, type RecordDetail, type Voice } from './types';

const WHOSE: Record<Voice, string> = {
  person: 'a decision',
  agent: 'an agent’s unapproved testimony',
  imported: 'an imported record',
};

/** Markdown. It becomes the person's own text, so what the record said stays marked as quoted. */
export function revisitContext(record: RecordDetail, reason: string): string {
  const { label, voice, date, source, evidence, rejected, dissent } = record;
  const when = date ? ` of ${date.slice(0, 10)}` : '';
  const answer = record.answer === record.text ? '' : record.answer;

  return paragraphs(
    reason,
    `This revisits ${label}, ${WHOSE[voice]}${when}.`,
    quoted('Its context', record.context),
    quoted('What it says', source?.original || paragraphs(record.text, answer, record.description)),
    quoted('Why', source?.original ? '' : record.rationale),
    listed('Its constraints', record.constraints),
    listed('Its evidence', evidence.map(evidenceLine)),
    listed(
      'What was rejected',
      rejected.map(({ title, reason }) => (reason ? `${title}: ${reason}` : title)),
    ),
    listed(
      // Without their names, because the next reviewers read this, and their first round is blind.
      'What reviewers objected',
      dissent.map(({ objection, resolution, ruling }) =>
        paragraphs(
          objection,
          resolution === 'withdrawn' ? 'The reviewer withdrew it.' : null,
          ruling && `Ruled: ${ruling}`,
        ),
      ),
    ),
  );
}

function paragraphs(...texts: (string | null)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function quoted(heading: string, text: string): string {
  const lines = linesOf(text.trim());
  return (
    text.trim() && `**${heading}**\n\n${lines.map((line) => `> ${line}`.trimEnd()).join('\n')}`
  );
}

function listed(heading: string, items: string[]): string {
  return quoted(heading, items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n'));
}
