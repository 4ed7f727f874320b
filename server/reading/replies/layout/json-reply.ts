import { isObject } from '../../proposals/fields';
import { PARAGRAPH_RANK, type Line } from './line';

const LONGEST_JSON = 100_000;
const DEEPEST_JSON = 6;
const KEY_FIELD = /^(?:key|point|id|point_?key|point_?id)$/i;
const VERDICT_FIELD = /^(?:verdict|stance|vote|position)$/i;
const LIST_OF_CONCERNS = /^new|findings|concerns|issues/i;

/** A statement in the reply format, and the strings of the JSON by which its lines are found. */
interface Statement {
  text: string;
  anchors: string[];
}

/** Rewrites a reply given as JSON in the reply format. Null if `json` is anything else. */
export function jsonLines(json: string, firstNumber: number): Line[] | null {
  const lineAt = (offset: number): number =>
    firstNumber + json.slice(0, offset).split('\n').length - 1;
  let offset = 0;

  try {
    const value: unknown = json.length <= LONGEST_JSON ? JSON.parse(json) : null;
    const statements = typeof value === 'object' ? statementsIn('', value, 0) : [];
    if (statements.length === 0 || statements.length > 500) return null;

    return statements.flatMap(({ text, anchors }): Line[] => {
      const places = anchors.map((each) =>
        Math.max(offset, json.indexOf(JSON.stringify(each), offset)),
      );
      offset = Math.max(...places);
      const raw = text.replace(/\s+/g, ' ');
      const lines = { number: lineAt(Math.min(...places)), last: lineAt(offset) };
      const line = {
        ...lines,
        raw,
        text: raw,
        rank: PARAGRAPH_RANK,
        startsBlock: true,
        isPiece: true,
      };
      return [
        { ...line, kind: 'text' },
        { ...line, kind: 'break' },
      ];
    });
  } catch {
    return null;
  }
}

function statementsIn(name: string, value: unknown, depth: number): Statement[] {
  if (depth > DEEPEST_JSON) throw new RangeError('Not a reply');
  if (Array.isArray(value)) return value.flatMap((item) => statementsIn(name, item, depth + 1));

  const isConcern = LIST_OF_CONCERNS.test(name);
  const label = isConcern ? 'NEW' : name.toUpperCase();
  if (typeof value === 'string') return [{ text: `${label}: ${spaced(value)}`, anchors: [value] }];
  if (typeof value === 'boolean' && name) return [{ text: `${label}: ${value}`, anchors: [name] }];
  if (!isObject(value)) return [];

  const fields = Object.entries(value) as [string, unknown][];
  const field = (names: RegExp): string | undefined =>
    fields.flatMap(([each, inner]) =>
      names.test(each) && typeof inner === 'string' ? inner : [],
    )[0];
  const [key, verdict, severity] = [KEY_FIELD, VERDICT_FIELD, /^severity$/i].map(field);
  const isPoint = verdict !== undefined && (key ?? name) !== '';
  if (!isPoint && !isConcern)
    return fields.flatMap(([each, inner]) => statementsIn(each, inner, depth + 1));

  const anchors = statementsIn('', Object.values(value), depth + 1).flatMap((each) => each.anchors);
  const words = anchors.filter((each) => ![key, verdict, severity].includes(each)).join(': ');
  const opening = isPoint ? `[${(key ?? name).replace(/[[\]]/g, '')}] ${spaced(verdict)}` : label;
  const text = `${opening}${severity ? ` (${severity})` : ''}: ${words}`;
  return anchors.length > 0 ? [{ text, anchors }] : [];
}

/** `partially_agree` is two words. */
function spaced(value: string): string {
  return /^\w+$/.test(value) ? value.replaceAll('_', ' ') : value;
}
