import type { FileName } from './names';
import type { Role } from './vocabulary';

export const NOT_A_RECORD = {
  empty: 'an empty file',
  template: 'a template',
  index: 'an index page',
  guide: 'a guide to the folder',
  several: 'a log of several decisions: only one record to a file is read',
  other: 'not a decision record: it has no decision, status or number',
};

const TEMPLATE_WORDS =
  /^(?:templates?|empty|blank|skeleton|boilerplate|vorlage|muster|plantilla|mod[eè]le|gabarit|modell?o|sjabloon|szablon|[sš]ablona?|mall?|skabelon|шаблон|テンプレート|雛形|ひな形|模板|模版|範本|템플릿)$/;
const WORDS_BESIDE =
  /^(?:0+|x+|n+|y+m+d+|m?adrs?|rfc|architectur(?:e|al)|decisions?|records?|new|short|long|full|bare|minimal|nygard|tmpl|[a-z]{2})$/;
/** These describe a record's sections, and so look like one. */
const GUIDE = /^(?:contributing|guide(?:lines)?|how[-_]?to|agents|claude)$/;
const PLACEHOLDER =
  /^(?:[{[<][^{}[\]<>]*(?:title|titel|titre|título|name|decision)[^{}[\]<>]*[}\]>]+|(?:short |adr |decision )?title(?: (?:goes )?here| of .*)?)$/i;
const LIST_TITLE =
  /\bADRs\b|decision (?:records|log|index)|^(?:\w+ )?decisions$|^index$|contents$/i;
const ONLY_A_LIST_TITLE =
  /^(?:index|(?:table of )?contents|(?:adr|decision) (?:index|log)|adrs|(?:architectur(?:e|al) )?decision(?:s| records| log))$/i;

interface Traits {
  file: string;
  name: FileName;
  title: string;
  /** The parts that it has, with something in them. */
  roles: Set<Role>;
  /** How many sections are called Decision. */
  decisions: number;
  /** How many of its title, status and date are not filled in. */
  blanks: number;
  /** Its title opens with an id, such as `ADR-7`. */
  titleHasId: boolean;
}

/** Why a Markdown file is no record; null if it is one. */
export function reasonToSkip(traits: Traits): string | null {
  const { name, title, roles, titleHasId } = traits;
  if (isTemplate(traits)) return NOT_A_RECORD.template;
  if (GUIDE.test(name.stem) && !name.isIndexPage && !titleHasId) return NOT_A_RECORD.guide;

  const decides = roles.has('decision') || roles.has('proposal');
  const parts = (['status', 'context', 'options', 'consequences'] as const).filter((role) =>
    roles.has(role),
  );
  const hasShape =
    (roles.has('decision') && (parts.length > 0 || roles.has('date'))) ||
    (roles.has('status') && (decides || parts.length > 1));
  const hasAnyPart = decides || parts.length > 0;
  const hasId = titleHasId || hasRecordNumber(name);

  if (name.isIndexPage) {
    const isRecord = hasId ? hasAnyPart : hasShape && !LIST_TITLE.test(title);
    return isRecord ? null : NOT_A_RECORD.index;
  }
  if (ONLY_A_LIST_TITLE.test(title) && !hasAnyPart) return NOT_A_RECORD.index;
  if (traits.decisions > 1 && !hasId && LIST_TITLE.test(title)) return NOT_A_RECORD.several;

  const looksNumbered = name.isDated || name.digits !== null;
  const isRecord =
    hasShape || hasId || (looksNumbered && (roles.has('decision') || roles.has('status')));
  return isRecord ? null : NOT_A_RECORD.other;
}

/** `0007-…` and `adr-7-…`, but not `01-introduction` or `notes-2021`. */
function hasRecordNumber({ prefix, digits }: FileName): boolean {
  if (digits === null) return false;
  return prefix.includes('adr') || (digits.length >= 3 && !/^(?:19|20)\d\d$/.test(digits));
}

/** `0012-email-template.md` and `0003-adr-template.md` are decisions about templates. */
function isTemplate({ file, name, title, blanks }: Traits): boolean {
  if (PLACEHOLDER.test(title)) return true;

  const unnumbered = name.digits ? name.stem.slice(name.stem.indexOf(name.digits)) : name.stem;
  const words = unnumbered.match(/[a-z]+(?!\p{L})|adr|\p{L}+|\d+/gu) ?? [];
  const saysSo = words.some((word) => TEMPLATE_WORDS.test(word));
  // Blanks give a template away in any language, but a record may have one that was overlooked.
  if (name.isDated || Number(name.digits) > 0) return blanks + Number(saysSo) >= 3;
  if (blanks >= (saysSo || name.digits !== null ? 1 : 2)) return true;

  return (
    /(?:^|\/)[._]?templates?\//i.test(file) ||
    (saysSo && words.every((word) => TEMPLATE_WORDS.test(word) || WORDS_BESIDE.test(word)))
  );
}
