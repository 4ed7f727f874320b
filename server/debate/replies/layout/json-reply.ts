import { Fields, isObject } from '../../proposals/fields';
import { PARAGRAPH_RANK, type Line } from './line';

const LONGEST_JSON = 100_000;
const DEEPEST_JSON = 4;
const KEY_FIELDS = ['key', 'point', 'id', 'point_key', 'point_id'];
const VERDICT_FIELDS = ['verdict', 'stance', 'vote', 'position'];
const REASON_FIELDS = ['reason', 'rationale', 'reasoning', 'why', 'comment', 'explanation'];
const CONTAINERS =
  /^(?:points|verdicts|stances|votes|positions|reviews?|responses?|results?|items)$/i;
const SECTIONS = /^(?:summary|solution|open|new|new_?points|findings)$/i;

/** A statement in the reply format, and the piece of the JSON by which its line is found. */
interface Statement {
  text: string;
  anchor: string;
}

/** Rewrites a reply given as JSON in the reply format. Null if `json` is anything else. */
export function jsonLines(json: string, firstNumber: number): Line[] | null {
  let value: unknown;
  try {
    value = json.length <= LONGEST_JSON ? JSON.parse(json) : null;
  } catch {
    return null;
  }
  if (typeof value !== 'object' || value === null) return null;

  let offset = 0;
  let number = firstNumber;
  return statementsIn(value, 0).map(({ text, anchor }) => {
    const found = Math.max(offset, json.indexOf(JSON.stringify(anchor), offset));
    number += json.slice(offset, found).split('\n').length - 1;
    offset = found;

    const raw = text.slice(0, 8000).replace(/\s+/g, ' ');
    return { kind: 'text', number, raw, text: raw, rank: PARAGRAPH_RANK, startsBlock: true };
  });
}

function statementsIn(value: unknown, depth: number): Statement[] {
  if (depth > DEEPEST_JSON) return [];
  if (Array.isArray(value)) return value.flatMap((item) => statementsIn(item, depth + 1));
  if (!isObject(value)) return [];

  const key = firstText(value, KEY_FIELDS);
  if (key && firstText(value, VERDICT_FIELDS)) return pointStatement(key, value);

  return (Object.entries(value) as [string, unknown][]).flatMap(([name, inner]) => {
    if (CONTAINERS.test(name)) return statementsIn(inner, depth + 1);
    if (SECTIONS.test(name)) return sectionStatements(name, inner);
    return pointStatement(name, typeof inner === 'string' ? { verdict: inner } : inner);
  });
}

function pointStatement(key: string, point: unknown): Statement[] {
  if (!isObject(point) || VERDICT_FIELDS.includes(key.toLowerCase())) return [];

  const verdict = firstText(point, VERDICT_FIELDS).replaceAll('_', ' ');
  const reason = firstText(point, REASON_FIELDS);
  const text = `[${key.replace(/[[\]]/g, '')}] ${verdict}${reason && `: ${reason}`}`;
  return verdict ? [{ text, anchor: key }] : [];
}

function sectionStatements(name: string, content: unknown): Statement[] {
  const label = /^(?:new|findings)/i.test(name) ? 'NEW' : name.toUpperCase();

  return [content].flat().flatMap((item) => {
    const parts = isObject(item)
      ? [firstText(item, ['title', 'topic']), firstText(item, ['body', 'text', 'description'])]
      : [item];
    const texts = parts.filter((part): part is string => typeof part === 'string' && part !== '');
    return texts[0] ? [{ text: `${label}: ${texts.join(': ')}`, anchor: texts[0] }] : [];
  });
}

function firstText(object: object, names: string[]): string {
  const fields = new Fields(object, []);
  return names.map((name) => fields.text(name)).find(Boolean) ?? '';
}
