import type { Line } from './layout/line';
import { joined } from './reason';
import type { Mark, PassageKind, UnclearPassage } from './receipt';

const MOST_UNCLEAR = 50;
/** A line that holds several things is marked as the first of them. */
const BY_ALARM: PassageKind[] = [
  'unclear',
  'concern',
  'stance',
  'reason',
  'evidence',
  'summary',
  'courtesy',
];

type Span = Pick<Line, 'number' | 'last'> & Partial<Line>;
type Taken = Pick<Mark, 'kind' | 'keys'>;

/** Keeps track of what each line of a reply was taken for. */
export class Account {
  private readonly taken = new Map<number, Taken>();
  private readonly passages: UnclearPassage[] = [];

  /** `written` holds the reply's lines exactly as they were stored. */
  constructor(private readonly written: string[]) {}

  mark(kind: PassageKind, lines: Span[], keys: string[] = []): void {
    const taken = { kind, keys };
    for (const { number, last } of lines) {
      for (let line = number; line <= last; line++) {
        const old = this.taken.get(line);
        if (old?.kind === kind && old !== taken)
          this.taken.set(line, { kind, keys: [...new Set([...old.keys, ...keys])] });
        else if (!old || BY_ALARM.indexOf(kind) < BY_ALARM.indexOf(old.kind))
          this.taken.set(line, taken);
      }
    }
  }

  /** Puts passages before the person as one, in their author's words unless `text` is given. */
  doubt(passages: Span[][], key: string | null, text?: string): void {
    this.mark('unclear', passages.flat(), key === null ? [] : [key]);
    const words = joined(
      text === undefined ? passages.map((lines) => this.asWritten(lines)) : [text],
    );
    this.passages.push({ key, text: words, line: passages[0]?.[0]?.number ?? 1 });
  }

  get unclear(): UnclearPassage[] {
    const distinct = new Map(
      this.passages.toReversed().map((each) => [`${each.key} ${each.text}`, each]),
    );
    const all = [...distinct.values()].reverse().sort((a, b) => a.line - b.line);
    const rest = all.slice(MOST_UNCLEAR - 1);
    if (!rest[0] || rest.length === 1) return all;
    return [
      ...all.slice(0, MOST_UNCLEAR - 1),
      { key: null, text: joined(rest.map(({ text }) => text)), line: rest[0].line },
    ];
  }

  /** What no passage holds is layout: rules, fences, table headers, thinking and echoes. */
  get marks(): Mark[] {
    const layout: Taken = { kind: 'courtesy', keys: [] };
    const marks: Mark[] = [];
    let open: Taken | undefined;

    for (const [index, text] of this.written.entries()) {
      if (text.trim() === '') continue;

      const taken = this.taken.get(index + 1) ?? layout;
      const last = marks.at(-1);
      if (last && taken === open) last.lastLine = index + 1;
      else marks.push({ ...taken, line: index + 1, lastLine: index + 1 });
      open = taken;
    }
    return marks;
  }

  private asWritten(lines: Span[]): string {
    if (lines.some(({ isPiece }) => isPiece))
      return lines.map(({ text, raw }) => text || raw).join('\n');
    return this.written
      .slice((lines[0]?.number ?? 1) - 1, lines.at(-1)?.last)
      .join('\n')
      .trim();
  }
}
