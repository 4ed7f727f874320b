import type { ConsideredOption } from '@/server/memory/types';
import { NOT_A_RECORD, reasonToSkip } from './classify';
import { dateIn, earliestDateIn } from './date';
import { splitFrontMatter } from './front-matter';
import { LIST_MARKER, withInlineLinks, wordsOf } from './inline';
import { nameOf, type FileName } from './names';
import { itemsUnder, optionsOf } from './options';
import { outlineOf } from './outline';
import { Parts } from './parts';
import { standingOf, type Standing } from './standing';
import { isListOfChoices } from './status';
import { titleOf } from './title';

/** What a record says. Whatever it does not say clearly is null or empty, never a guess. */
export interface Adr extends Standing {
  title: string;
  date: string | null;
  deciders: string[];
  tags: string[];
  domain: string | null;
  decision: string;
  drivers: string[];
  options: ConsideredOption[];
}

/** `YYYY-MM-DD`, `JJJJ-MM-TT`, `AAAA年`. */
const BLANK_DATE = /(?<!\p{L})(\p{L})\1{3}[-/.年]|[-/.](\p{L})\2{3}(?!\p{L})/u;

/** `file` has forward slashes. Its name helps to tell a record from a template or an index page. */
export function readAdr(file: string, text: string): { adr: Adr } | { reason: string } {
  if (text.trim() === '') return { reason: NOT_A_RECORD.empty };

  const name = nameOf(file);
  // Text pasted from a wiki has no-break spaces, even after the marks of a heading.
  const lines = text.replaceAll('\u00a0', ' ').split(/\r\n?|\n/);
  const { frontMatter, body } = splitFrontMatter(lines);
  const outline = outlineOf(body);
  const { title, heading, hasId, isBlank, mark } = titleOf(name, frontMatter, outline);
  const parts = new Parts(
    { ...outline, prose: withInlineLinks(outline.prose) },
    heading,
    frontMatter,
  );

  const decisions = outline.headings.filter(({ role }) => role === 'decision').length;
  const roles = parts.roles();
  const blanks = [
    isBlank,
    parts.lines('status').some(isListOfChoices),
    parts.lines('date').some((line) => BLANK_DATE.test(line)),
  ].filter(Boolean).length;
  const reason = reasonToSkip({ file, name, title, roles, decisions, blanks, titleHasId: hasId });
  if (reason) return { reason };

  const standing = standingOf(parts, mark);
  const decision =
    parts.text('decision') ||
    parts.text('proposal') ||
    outline.lines.slice(heading?.start).join('\n').trim();

  return {
    adr: {
      title,
      ...standing,
      date: dateOf(parts, standing, name),
      deciders: listIn(parts.lines('deciders')),
      tags: listIn(parts.lines('tags')),
      domain: wordsOf(parts.values('domain')[0] ?? '') || null,
      decision,
      drivers: itemsUnder(outline, parts.section('drivers')).map(({ title }) => title),
      options: optionsOf(outline, parts.section('options'), decision),
    },
  };
}

/** A date that is stated but ambiguous stays unknown, whatever else might hint at it. */
function dateOf(parts: Parts, { status, statusWording }: Standing, name: FileName): string | null {
  const [stated] = parts.lines('date');
  if (stated !== undefined) return dateIn(wordsOf(stated));

  // The day on which a record was retired is not the day of its decision.
  const stands = status === 'accepted' || status === 'proposed';
  return (
    (stands ? dateIn(statusWording) : null) ??
    (name.isDated ? dateIn(name.stem) : null) ??
    earliestDateIn(parts.lines('changelog'))
  );
}

function listIn(lines: string[]): string[] {
  const items = lines.flatMap((line) => wordsOf(line).replace(LIST_MARKER, '').split(/[,;]/));
  return items.map((item) => item.trim()).filter((item) => item !== '');
}
