import type { ConsideredOption } from '@/server/memory/types';
import { NOT_A_RECORD, reasonToSkip } from './classify';
import { dateIn } from './date';
import { splitFrontMatter } from './front-matter';
import { LIST_MARKER, withInlineLinks, wordsOf } from './inline';
import {
  isAboutSuccession,
  isPartial,
  linksIn,
  referencesIn,
  type Links,
  type Reference,
} from './links';
import { nameOf, type FileName } from './names';
import { itemsUnder, optionsOf } from './options';
import { outlineOf } from './outline';
import { Parts } from './parts';
import { isListOfChoices, statusIn, type AdrStatus } from './status';
import { titleOf } from './title';

/** What a record says. Whatever it does not say clearly is null or empty, never a guess. */
export interface Adr extends Links {
  title: string;
  status: AdrStatus | null;
  /** The status as it was written. */
  statusWording: string;
  date: string | null;
  deciders: string[];
  tags: string[];
  domain: string | null;
  decision: string;
  drivers: string[];
  options: ConsideredOption[];
}

/** `file` has forward slashes. Its name helps to tell a record from a template or an index page. */
export function readAdr(file: string, text: string): { adr: Adr } | { reason: string } {
  if (text.trim() === '') return { reason: NOT_A_RECORD.empty };

  const name = nameOf(file);
  // Text pasted from a wiki has no-break spaces, even after the marks of a heading.
  const lines = text.replaceAll('\u00a0', ' ').split(/\r\n?|\n/);
  const { frontMatter, body } = splitFrontMatter(lines);
  const outline = outlineOf(body);
  const { title, heading, hasId, mark } = titleOf(name, frontMatter, outline);
  const parts = new Parts(
    { ...outline, prose: withInlineLinks(outline.prose) },
    heading,
    frontMatter,
  );

  const decisions = outline.headings.filter(({ role }) => role === 'decision').length;
  const roles = parts.roles();
  const reason = reasonToSkip({ file, name, title, roles, decisions, titleHasId: hasId });
  if (reason) return { reason };

  const links = linksOf(parts);
  const { status, wording } = statusIn([...parts.lines('status'), mark]);
  const decision =
    parts.text('decision') ||
    parts.text('proposal') ||
    outline.lines.slice(heading?.start).join('\n').trim();

  return {
    adr: {
      title,
      status: links.supersededBy.length > 0 ? 'superseded' : status,
      statusWording: wording,
      date: dateOf(parts, status === 'accepted' || status === 'proposed' ? wording : '', name),
      deciders: listIn(parts.lines('deciders')),
      tags: listIn(parts.lines('tags')),
      domain: wordsOf(parts.values('domain')[0] ?? '') || null,
      decision,
      drivers: itemsUnder(outline, parts.section('drivers')).map(({ title }) => title),
      options: optionsOf(outline, parts.section('options'), decision),
      ...links,
    },
  };
}

/** A date that is stated but ambiguous stays unknown, whatever else might hint at it. */
function dateOf(parts: Parts, statusWording: string, name: FileName): string | null {
  const [stated] = parts.lines('date');
  if (stated !== undefined) return dateIn(wordsOf(stated));
  return dateIn(statusWording) ?? (name.isDated ? dateIn(name.stem) : null);
}

function listIn(lines: string[]): string[] {
  const items = lines.flatMap((line) => wordsOf(line).replace(LIST_MARKER, '').split(/[,;]/));
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

function linksOf(parts: Parts): Links {
  const remarks = [...parts.head, ...parts.lines('links')].filter(isAboutSuccession);
  const stated = parts.lines('status').filter((line) => !isListOfChoices(line));
  const inSentences = linksIn([...stated, ...remarks]);

  const all = (role: keyof Links): Reference[] => {
    const labelled = parts.lines(role).filter((line) => !isPartial(line));
    const references = [...labelled.flatMap(referencesIn), ...inSentences[role]];
    return [...new Map(references.map((each) => [each.join(), each])).values()];
  };
  return { supersedes: all('supersedes'), supersededBy: all('supersededBy') };
}
