const CODE_SPAN = /(`[^`]+`)/;
const CITATION_DEBRIS =
  /:?contentReference\[[^\]]{0,40}\](?:\{[^}]{0,40}\})?|\[cite(?:_start|_end|:[^\]]{0,40})\]|【(?![A-Z]+\d*】)[^】]{0,40}】|&#8203;/g;
const STRUCK = /~~[^~]+~~|<(s|del|strike)>[^<]*<\/\1>/gi;
/** A verdict whose box is not ticked goes with the box. */
const CHECKBOX = /^\[ \] (?:(?:dis)?agree|partial|unsure)$|^\[[ x]\] /i;
const TAG =
  /<\/?(?:b|i|u|p|em|strong|span|br|li|ul|h\d|details|summary|points?|review|item|verdicts?|stance|reason(?:ing)?|rationale|key|id)\b[^<>]{0,200}>/gi;

/** `AGREE-WITH-CHANGES` and `NOT_APPROVED` are phrases, and half of one is another verdict. */
const JOINED_VERDICT =
  /\b(?:[a-z]+[-_])?(?:(?:dis)?agree|accept|approve|pass)e?d?[-_]with(?:[-_][a-z]+)+|\b[A-Z]{3,}(?:_[A-Z]+)*_(?:AGREE|ACCEPT|APPROVE|RESOLVE)E?D?\b/gi;

/** Applied in order, outside code spans. Markup that separates two things leaves punctuation. */
const REWRITES: [RegExp, string][] = [
  [/[‐‑]/g, '-'],
  [/ -{2,3} /g, ' — '],
  [/：/g, ': '],
  [/【(\w+)】/g, '[$1] '],
  [/&nbsp;/g, ' '],
  [/\\([[\]|*_.-])/g, '$1'],
  [/(\[[^[\]]{1,80}\])\((?:#|https?:)[^()\s]{0,200}\)/g, '$1'],
  [/<\w+ (?:key|id|point)="([\w.-]+)" (?:verdict|stance)="([\w ]+)" ?\/?>/gi, '[$1] $2: '],
  [/<\w+ (?:key|id|point)="([\w.-]+)" ?>|<(?:key|id|point)>([\w.-]+)<\/\w+>/gi, '[$1$2] '],
  [/<(?:verdict|stance)>([^<>]{1,80})<\/\w+>/gi, ' Verdict: $1. '],
  [TAG, ' '],
  [/^\*\*([^*]{0,200}[\w)])\*\* (?=[A-Z][a-z]|[AD][A-Z]{4})/g, '$1: '],
  [/\*\*(Agree|Disagree|Partial|Unsure)\*\* (?!with|that|on|but|if|in )(?=\w)/g, '$1: '],
  [/(?<=[a-z]{2}) \*\*(?=Agree|Disagree|Partial|Unsure)/g, ' — '],
  [/\*{2,3}|(?<!\w)__|__(?!\w)/g, ''],
  [/(?<![\w*])([*_])(?=\S)([^*_]{1,200})\1(?!\w)/g, '$2'],
  [/\b(Agreed?|Disagree|Partial|Unsure) {2,}(?=[A-Z])/g, '$1: '],
  [/ {2,}/g, ' '],
];

/**
 * A line's words without inline markup. Models often write emphasis that CommonMark leaves
 * unparsed (`**K1:**Agree`), so the marks are removed wherever they stand. Code keeps its backticks.
 */
export function plainText(raw: string): string {
  return raw
    .replace(CITATION_DEBRIS, '')
    .replace(STRUCK, '')
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 ? part : rewrite(part)))
    .join('')
    .trim()
    .replace(CHECKBOX, '');
}

export function isAllBold(raw: string): boolean {
  return /^[^\p{L}*]{0,8}\*\*[^*]+\*\*:?$/u.test(raw.replace(CITATION_DEBRIS, '').trim());
}

function rewrite(prose: string): string {
  const parted = prose.replace(JOINED_VERDICT, (words) => words.replace(/[-_]/g, ' '));
  return REWRITES.reduce((text, [pattern, result]) => text.replace(pattern, result), parted);
}
