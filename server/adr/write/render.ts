import { lines, paragraphs, section } from '@/server/prompts/text';
import { withUnixLines } from '../mark';
import { nameOf } from '../read/names';
import type { AdrStatus } from '../read/status-words';

export interface Neighbour {
  uid: string;
  /** `#12` or `d-3`. */
  label: string;
  /** Markdown, safe within a link. */
  title: string;
  /** The file that it was imported from, if it was. */
  importedAs: string | null;
}

/** Where a decision stands. */
export interface AdrEntry {
  uid: string;
  problemId: number;
  title: string;
  /** Stays the same for as long as its `Telling` does. */
  basis: string;
  superseded: boolean;
  /** It is in a conflict, so it is not accepted yet. */
  contested: boolean;
  supersedes: Neighbour[];
  supersededBy: Neighbour[];
}

/** What was decided, and why. */
export interface Telling {
  date: string;
  /** The agents that took part. */
  consulted: string[];
  /** Markdown. */
  body: string;
}

/** An ADR, short of what only its folder can say: its number, and its neighbours' file names. */
export interface AdrDocument extends AdrEntry, Telling {
  /** A neighbour of the one that was asked for. */
  onlyUpdate: boolean;
}

export const LAPSES = {
  deferred: 'has been deferred',
  reopened: 'has been reopened',
  deleted: 'has been deleted',
  unapproved: 'has no approval in this copy of the ledger',
};

/** A problem with no decision now. It may have had one, and a file. */
export interface Undecided {
  uid: string;
  problemId: number;
  why: keyof typeof LAPSES;
  /** Of its last approval, if it has had one. */
  basis: string | null;
  isRedacted: boolean;
}

type FileOf = (neighbour: Neighbour) => string | undefined;

const LAST_SECTION = 'More Information';

/** A file's story is all that lies between its status and its last section. */
export function storyOf({ date, consulted, body }: Telling): string {
  const agents = JSON.stringify(`${consulted.join(', ')} (AI agents)`);
  return paragraphs(
    lines(`date: ${date}`, consulted.length > 0 && `consulted: ${agents}`, '---'),
    body,
  );
}

/** Of a file that is as an export wrote it. */
export function storyIn(saved: string): string {
  const text = withUnixLines(saved);
  return text.slice(text.indexOf('\ndate: ') + 1, text.lastIndexOf(`\n\n## ${LAST_SECTION}\n`));
}

export const WITHHELD_TITLE = 'Deleted decision';

/** A deleted problem is told to nobody, so the only way to take words out of its story is to drop it. */
export function withheld(story: string): string {
  return paragraphs(
    lines(story.split('\n', 1)[0], '---'),
    `# ${WITHHELD_TITLE}`,
    'Its text has been removed, because words were redacted from it.',
  );
}

export function render(entry: AdrEntry, story: string, fileOf: FileOf): string {
  const { problemId, supersedes, supersededBy } = entry;
  const link = (neighbour: Neighbour): string => {
    const file = fileOf(neighbour);
    return file
      ? `[${neighbour.title}](${encodeURI(file).replaceAll('(', '%28').replaceAll(')', '%29')})`
      : `"${neighbour.title}" (\`${neighbour.label}\` in the ledger)`;
  };

  return assembled(statusLineOf(entry, fileOf), story, [
    ...supersedes.map((neighbour) => `Supersedes ${link(neighbour)}`),
    ...supersededBy.map((neighbour) => `Superseded by ${link(neighbour)}`),
    `Exported from Decision Ledger, where \`dlg show ${problemId}\` has the whole record.`,
  ]);
}

/** It keeps what was once decided, and supersedes nothing any more. */
export function renderLapsed({ problemId, why }: Undecided, story: string): string {
  return assembled('deprecated', story, [
    `This decision no longer stands: in Decision Ledger, problem \`#${problemId}\` ${LAPSES[why]}.`,
  ]);
}

export function statusOf({ superseded, contested }: AdrEntry): AdrStatus {
  if (superseded) return 'superseded';
  return contested ? 'proposed' : 'accepted';
}

function assembled(status: string, story: string, remarks: string[]): string {
  return paragraphs(
    lines('---', `status: ${status}`, story),
    section(LAST_SECTION, lines(remarks.map((remark) => `* ${remark}`))),
  );
}

function statusLineOf(entry: AdrEntry, fileOf: FileOf): string {
  const [file, another] = entry.supersededBy.flatMap((each) => fileOf(each) ?? []);
  if (!entry.superseded || !file || another) return statusOf(entry);

  const { digits, stem } = nameOf(file);
  return JSON.stringify(`superseded by ${digits === null ? stem : `ADR-${digits}`}`);
}
