const MONTHS = [
  'january jan januar janvier enero janeiro',
  'february feb februar février febrero fevereiro',
  'march mar märz mars marzo março',
  'april apr avril abril',
  'may mai mayo maio',
  'june jun juni juin junio junho',
  'july jul juli juillet julio julho',
  'august aug août agosto',
  'september sep sept septembre septiembre setembro',
  'october oct oktober octobre octubre outubro',
  'november nov novembre noviembre novembro',
  'december dec dezember décembre diciembre dezembro',
].map((names) => names.split(' '));

const FORMS = [
  /(?<!\d)(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?|\p{L}{3,10}) ?[-/.月월] ?(?<day>\d\d?)(?!\d)/u,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?!\d)/,
  /(?<!\d)(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?(?: of| de)?[-/ ](?<month>\p{L}{3,10})[.,]?(?: de)?[-/ ](?<year>\d{4})/u,
  /(?<!\p{L})(?<month>\p{L}{3,10})\.?[- ](?<day>\d\d?)(?:st|nd|rd|th)?,?[- ](?<year>\d{4})/u,
  /(?<!\d)(?<either>\d\d?)[-/.](?<or>\d\d?)[-/.](?<year>\d{4})/,
];

const MONTH = `(?:${MONTHS.flat().join('|')})`;
const ANY_DATE = new RegExp(
  [
    /\d{4}[-/.]\d\d?[-/.]\d\d?(?![\w-])|\d\d?[-/.]\d\d?[-/.]\d{4}|\d{4}年(?:\d\d?[月日])+/.source,
    `(?:\\d\\d?(?:st|nd|rd|th)? )?\\b${MONTH} \\d{1,4}(?:st|nd|rd|th)?(?:,? \\d{4})?`,
  ].join('|'),
  'gi',
);

/** The first date in `text` as YYYY-MM-DD. Null for one like 03/04/2021, which names two days. */
export function dateIn(text: string): string | null {
  const matches = FORMS.map((form) => form.exec(text.toLowerCase())).filter((match) => !!match);
  const [first] = matches.sort((a, b) => a.index - b.index);
  const { year = '', month = '', day = '', either, or } = first?.groups ?? {};
  if (!either || !or) return calendarDate(year, month, day);

  const readings = new Set([calendarDate(year, either, or), calendarDate(year, or, either)]);
  const [only = null, other] = [...readings].filter((date) => date !== null);
  return other ? null : only;
}

/** Null if any line's date names two days, since that one may be the earliest. */
export function earliestDateIn(lines: string[]): string | null {
  const dates = lines.filter((line) => FORMS.some((form) => form.test(line))).map(dateIn);
  return dates.includes(null) ? null : (dates.sort()[0] ?? null);
}

/** Spaces take their place, so the rest stays where it was. */
export function withoutDates(text: string): string {
  return text.replaceAll(ANY_DATE, (date) => ' '.repeat(date.length));
}

function calendarDate(year: string, month: string, day: string): string | null {
  const monthIndex = (Number(month) || MONTHS.findIndex((names) => names.includes(month)) + 1) - 1;
  const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  const exists = date.getUTCMonth() === monthIndex && date.getUTCFullYear() === Number(year);
  return exists && Number(year) >= 1970 ? date.toISOString().slice(0, 10) : null;
}
