import type { FrontMatter } from './front-matter';
import { wordsOf } from './inline';
import type { FileName } from './names';
import type { Heading, Outline } from './outline';

/** `ADR-007:`, `[ADR 7]`, `Open Data Hub - ODH-ADR-0003 -`, and a template's `ADR-{NNN}:`. */
const ID =
  /^(?:[\w ]{1,30} - )?\[?(?:[a-z]{2,8}-)?(?:ADR|architectur(?:e|al) decision record)(?:-[a-z]{2,12}){0,2}[-_ #:]{0,3}(?:\d+|[{[<][^{}[\]<>]+[}\]>]|[XN]{2,})(?![\w-]*\d)\]?/i;
const NUMBER =
  /^(?:\d{1,5}(?=[.:)]\s|\s[-–—]\s)|0\d{2,4}\b|[A-Z]{1,8}-\d{3,5}(?=:|\s[-–—]\s)|[{[<][^{}[\]<>]+[}\]>](?=[.:]\s))/;
const MARK =
  /^[[(](super[sc]eded|deprecated|rejected|draft|proposed|accepted)[\])]|[[(](super[sc]eded|deprecated|rejected)[\])]$/i;

const BLANK = /\b(?:N{3,}|X{3,})\b|(?:^|[:：.] ?)[{[<【（][^{}[\]<>]+[}\]>】）]+$/;

/** The heading of a template, which its copies often keep. */
const NO_TITLE = /^(?:[\w ]{1,30} - )?(?:architectur(?:e|al) )?decision record$/i;

interface Title {
  /** Without its number or id. */
  title: string;
  heading: Heading | undefined;
  hasId: boolean;
  /** Its number or its words are still to be filled in, as in `ADR-NNNN` or `[タイトル]`. */
  isBlank: boolean;
  /** A status in the title, as in `[superseded] Use node-fetch`. */
  mark: string;
}

export function titleOf(name: FileName, frontMatter: FrontMatter, { headings }: Outline): Title {
  const [first] = headings;
  const valueOf = (wanted: string): string | undefined =>
    frontMatter.find(([key]) => key.toLowerCase() === wanted)?.[1][0];
  const declared = valueOf('title');
  const isAboveAll = first?.level === 1 && headings.filter(({ level }) => level === 1).length === 1;
  const isTitle =
    (isAboveAll && first.role !== 'context') || (!first?.role && (first?.level === 1 || !declared));
  const heading = isTitle ? first : undefined;

  // Beside an id it is the record's own title. Alone, it is often a site's short label.
  const prevails = valueOf('id') && declared?.replace(ID, '').trim();
  const stated = (prevails ? declared : (heading?.text ?? declared)) ?? '';
  const written = wordsOf(stated).replace(/^(?:title|decision|adr): /i, '');
  const unnumbered = written
    .replace(ID, '')
    .replace(NUMBER, '')
    .replace(/^[\s.:：)|–—-]+/, '');
  const [, opening, closing] = MARK.exec(unnumbered) ?? [];

  return {
    title: unnumbered.replace(MARK, '').replace(NO_TITLE, '').trim() || fromFileName(name),
    heading,
    hasId: ID.test(written) || ID.test(wordsOf(heading?.text ?? '')),
    isBlank: BLANK.test(written),
    mark: opening ?? closing ?? '',
  };
}

function fromFileName({ stem, digits }: FileName): string {
  const slug = stem.slice(digits ? stem.indexOf(digits) : 0);
  const words = slug.replace(/^[\d_ -]+/, '').replaceAll(/[-_]+/g, ' ') || stem;
  return words.charAt(0).toUpperCase() + words.slice(1);
}
