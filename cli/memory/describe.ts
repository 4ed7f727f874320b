import type { Outputs } from '@/client/api';
import { evidenceLine, type RecordSummary, type Voice } from '@/server/memory/types';
import { oneLine, print, printHeading, printSection } from '../output';
import { hanging } from '../problems/describe';

type Detail = Outputs['records']['get'];

const WHOSE: Record<Voice, string> = {
  person: 'your decision',
  agent: 'agent’s testimony',
  imported: 'imported',
};

/** One line, with tabs between its fields. */
export function describeRecord(record: RecordSummary): string {
  const { label, status, voice, domain, title, text, problemId } = record;
  const what = problemId ? `${title}: ${text}` : title;
  return [label, record.contested ? `${status}, in conflict` : status, WHOSE[voice], domain, what]
    .map(oneLine)
    .join('\t');
}

export function printRecord(record: Detail): void {
  const { label, title, voice, status, domain, date, source } = record;
  const facts = [
    WHOSE[voice],
    status,
    ...(record.contested ? ['in conflict'] : []),
    domain,
    date?.slice(0, 10) ?? 'date unknown',
  ];

  printHeading(`${label} ${title}`);
  print(oneLine(facts.join(', ')));
  if (source) print(oneLine(`From ${source.file} (${source.format})`));

  for (const [heading, entries] of Object.entries(sectionsOf(record))) {
    printSection(heading, entries.filter(Boolean).map(hanging));
  }
}

function sectionsOf(record: Detail): Record<string, string[]> {
  const { text, title, answer, current, supersededBy, revisitedIn } = record;
  const isDirect = supersededBy.some(({ id }) => id === current?.id);

  return {
    'Superseded by': supersededBy.map(describeRecord),
    'Current decision': current && !isDirect ? [describeRecord(current)] : [],
    'Being revisited in': revisitedIn ? [`#${revisitedIn.problemId} ${revisitedIn.title}`] : [],
    Decision: [text === title ? '' : text, record.description],
    Answer: answer && answer !== text ? [answer] : [],
    Why: [record.rationale],
    Constraints: record.constraints,
    Evidence: record.evidence.map(evidenceLine),
    Rejected: record.rejected.map(({ title, reason }) => `${title}\n${reason}`),
    Dissent: record.dissent.map(({ reviewer, objection, resolution, ruling }) =>
      [`${reviewer} (${resolution ?? 'open'}): ${objection}`, ruling].join('\n'),
    ),
    Supersedes: record.supersedes.map(describeRecord),
  };
}

/** What `dlg show` says of a problem's place in the memory. */
export function describeMemory({ memory }: Outputs['problems']['get']): string[] {
  const { domain, revisits, displaced, supersededBy, revisitedIn, returnsOn, isDue } = memory;
  const lines = [
    domain !== 'general' && `Domain: ${domain}`,
    revisits && `${revisits.supersededByThis ? 'Supersedes' : 'Revisits'} ${revisits.label}`,
    ...displaced.map(({ label }) => `Supersedes ${label}`),
    supersededBy && `Superseded by ${supersededBy.label}: ${supersededBy.text}`,
    revisitedIn && `Being revisited in #${revisitedIn.problemId}`,
    returnsOn && `${isDue ? 'Back in the inbox since' : 'Comes back on'} ${returnsOn}`,
  ];
  return lines.filter((line) => typeof line === 'string').map(oneLine);
}
