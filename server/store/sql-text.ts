/**
 * The start of a statement, which remembers each way in which it has gone on. A fold asks the same
 * few things a million times, and to join and hash their text each time costs as much as running
 * them. Nothing is ever forgotten, so values belong in parameters.
 */
export class SqlText {
  readonly #byWords = new Map<string, SqlText>();
  readonly #byName = new Map<string, SqlText>();

  constructor(
    readonly text: string,
    private readonly endsInName = false,
  ) {}

  add(words: string): SqlText {
    let longer = this.#byWords.get(words);
    if (!longer) this.#byWords.set(words, (longer = new SqlText(`${this.text} ${words}`)));
    return longer;
  }

  /** The name of a column or a table. Several in a row make a list. */
  name(name: string): SqlText {
    let longer = this.#byName.get(name);
    if (!longer) {
      longer = new SqlText(`${this.text}${this.endsInName ? ',' : ''} ${quoted(name)}`, true);
      this.#byName.set(name, longer);
    }
    return longer;
  }
}

function quoted(name: string): string {
  if (name.includes('"')) throw new Error(`There is no column ${name}.`);
  return `"${name}"`;
}
