/** The keys that a piece of text opens with. */
export interface Keyed {
  /** Spelled as on the board. */
  known: string[];
  unknown: string[];
  rest: string;
  bracketed: boolean;
  /** The key is a word of a sentence ("K2 covers this") and not the label of one. */
  inSentence: boolean;
}

const PREAMBLE =
  /^[^\p{L}\p{N}["“'‘]{0,12}(?:\d{1,3}(?:[.)]|\ufe0f?\u20e3) )?(?:\[P\d\] (?=\[?[A-OQ-Z]\d))?(?:(?:correction|edit|update): )?(?:(?:my )?(?:verdict|stance|position|response|reply|rebuttal) (?:on|for|to) |(?:re|on|for|regarding|as for|as to|about|both):? )?((?:points?|items?|keys?|id|(?:finding|issue|claim|comment|concern|decision|proposal|question|recommendation|suggestion)s?(?= #?\[?[A-Z]+-?\d))(?: \d{1,3}(?=[:(]| [(—–-]))?[ :#(—–-]{1,4})?/iu;
const OPENER = /^[[(`]{1,2} ?/;
const CLOSER = /^ ?[\])`]{1,2}/;
const TOKEN = /^[\w.-]{0,39}[A-Za-z\d](?![\w/])/;
const NUMBERED = /^([A-Za-z]{1,3}-?)(\d{1,4})(?!\w|\.\w|\/[A-Za-z]{2})/;
const RANGE = /^(?:[-–—]|\.{2,3}| (?:to|through|thru) | [-–—] (?=\S+(?::|$)))/;
const LIST = /^(?:,? (?:and|&|\+) | ?[,/&+] ?| ?(?=\[))/;
const AFTER_TOPIC = /^([^.:!?[\]()"“]{2,80}?) [[(]([\w.-]{1,40})[\])](?= ?[:—–-]|$)/;
const MID_SENTENCE = /\b(?:in|on|of|to|with|see|as|and|like|than|for|from|by|under)$/i;
const IN_TITLE =
  /^([^.!?[\]]{2,60}?|\[[a-z][a-z -]{1,30}\]) (?:\[([\w.-]{1,40})\]|([A-Z]+-?\d+)(?=:| [(—–-]))(.*)$/;
const MOST_KEYS = 40;

export class KeyReader {
  private readonly board: Map<string, string>;

  constructor(keys: string[]) {
    this.board = new Map(keys.map((key) => [key.toLowerCase(), key]));
  }

  /** Reads `[K1]`, `k1`, `Point K1`, `K1, K2 and K4` or `K1–K3` at the start of `text`. */
  leading(text: string): Keyed | null {
    const [preamble = '', noun] = PREAMBLE.exec(text) ?? [];
    const first =
      this.one(text.slice(preamble.length), noun !== undefined) ?? this.one(text, false);
    if (!first) return null;

    const names = [first.name];
    let rest = first.rest;
    while (names.length < MOST_KEYS) {
      const next = this.rangeAfter(names.at(-1) ?? '', rest) ?? this.listedAfter(rest);
      if (!next) break;
      names.push(...next.names);
      rest = next.rest;
    }

    const inSentence = /^(?:['’]s| [a-z]|[.,]$)/.test(rest);
    return { ...this.sort(names), rest, bracketed: first.bracketed, inSentence };
  }

  /** Reads `Locking (K2): …`. */
  afterTopic(text: string): Keyed | null {
    const [whole, topic = '', name = ''] = AFTER_TOPIC.exec(text.replace(/^\d+\. /, '')) ?? [];
    if (!whole || !this.has(name) || MID_SENTENCE.test(topic)) return null;

    const rest = ` ${topic}${text.slice(text.indexOf(whole) + whole.length)}`;
    return { ...this.sort([name]), rest, bracketed: false, inSentence: false };
  }

  /** Reads a title that has its one key in the middle: `Finding [K2] (locking) — AGREE`. */
  inTitle(text: string): Keyed | null {
    const [, before = '', inBrackets, bare = '', after = ''] = IN_TITLE.exec(text) ?? [];
    const name = inBrackets ?? bare;
    if (!this.has(name) || this.mentioned(text).length > 1) return null;
    if (bare && MID_SENTENCE.test(before)) return null;

    const rest = MID_SENTENCE.test(before) ? ` ${before}${after}` : after;
    return { ...this.sort([name]), rest, bracketed: true, inSentence: false };
  }

  /** The board's numbered keys that `text` names anywhere. */
  mentioned(text: string): string[] {
    return [...new Set(this.sort(text.match(/\b[A-Za-z]{1,3}-?\d+\b/g) ?? []).known)];
  }

  private one(
    text: string,
    announced: boolean,
  ): { name: string; rest: string; bracketed: boolean } | null {
    const opener = OPENER.exec(text)?.[0] ?? '';
    const inner = text.slice(opener.length);
    const token = TOKEN.exec(inner)?.[0] ?? '';
    const name = this.has(token) ? token : NUMBERED.exec(inner)?.[0];
    if (!name) return null;

    const after = inner.slice(name.length);
    const bracketed = opener.includes('[');

    // A key such as `storage` or `2` is also an ordinary word, so it has to be set apart.
    const setApart = /^\D/.test(name) && /^(?::| ?[—–(]| - |$| [A-Z]{5})/.test(after);
    if (!NUMBERED.test(name) && !opener && !announced && !setApart) return null;
    return { name, rest: after.replace(CLOSER, ''), bracketed };
  }

  private rangeAfter(from: string, text: string): { names: string[]; rest: string } | null {
    const [, prefix, start] = NUMBERED.exec(from) ?? [];
    const joiner = RANGE.exec(text)?.[0];
    if (!prefix || !joiner) return null;

    const pattern = new RegExp(`^\\[?(?:${prefix})?(\\d{1,4})\\b\\]?`, 'i');
    const [whole, end] = pattern.exec(text.slice(joiner.length)) ?? [];
    const length = Number(end) - Number(start);
    if (!whole || length < 1 || length > MOST_KEYS) return null;

    const names = Array.from({ length }, (_, index) => `${prefix}${Number(start) + index + 1}`);
    return { names, rest: text.slice(joiner.length + whole.length) };
  }

  private listedAfter(text: string): { names: string[]; rest: string } | null {
    const joiner = LIST.exec(text)?.[0];
    const next = joiner === undefined ? null : this.one(text.slice(joiner.length), false);

    // In `[K1] [P2] …` the second tag is a priority.
    if (
      !next ||
      (!next.bracketed && !this.has(next.name)) ||
      (joiner?.trim() === '' && /^P\d$/.test(next.name))
    )
      return null;
    return { names: [next.name], rest: next.rest };
  }

  private sort(names: string[]): Pick<Keyed, 'known' | 'unknown'> {
    return {
      known: names.flatMap((name) => this.board.get(name.toLowerCase()) ?? []),
      unknown: names.filter((name) => !this.has(name)),
    };
  }

  private has(name: string): boolean {
    return this.board.has(name.toLowerCase());
  }
}
