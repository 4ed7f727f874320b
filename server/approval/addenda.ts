import { BRIEF_HEADINGS } from '@/machines/brief-headings';
import { section, type Block } from '@/server/prompts/text';

const HEADING = BRIEF_HEADINGS.addendum;

/** A brief outlasts the work on it, so this must hold after a revert too. */
const OPENING =
  'Earlier work on this brief is in the working directory, unless it was reverted or discarded. Look at what is there, keep what is right, build what is missing, and see to what follows. Where it differs from an earlier addendum, this one holds.';

/** As stored briefs have it. */
const ANY_OPENING = /^(?:Earlier work|Work) on this brief .*\n\n/;

const FENCE_OR_HEADING = new RegExp(
  `\\n(\`{4,})text\\n[^]*?\\n\\1(?=\\n)|\\n## ${HEADING}\\n`,
  'g',
);

export function addendumOf(...blocks: (Block | Block[])[]): string {
  return section(HEADING, OPENING, ...blocks);
}

/** What each addendum of a brief asks for. Such a heading in someone's text is in a fence. */
export function addendaIn(brief: string): string[] {
  const headings = [...brief.matchAll(FENCE_OR_HEADING)].filter(({ 1: fence }) => !fence);
  return headings.map(({ 0: heading, index }, place) =>
    brief
      .slice(index + heading.length, headings[place + 1]?.index)
      .trim()
      .replace(ANY_OPENING, ''),
  );
}

/** The addenda of a brief, as the end of a new one. */
export function carriedAddenda(brief: string): string {
  return addendaIn(brief)
    .map((asked) => `\n${addendumOf(asked)}\n`)
    .join('');
}
