/**
 * The start of a statement, which remembers each way in which it has gone on. A fold asks the same
 * few things a million times, and to join and hash their text each time costs as much as running
 * them. Nothing is ever forgotten, so values belong in parameters.
 */
export class SqlText {
  readonly #byWords = new Map<string, SqlText>();
  readonly #byName = new Map<string, SqlText>();

  constructor(readonly text: string) {}

  add(words: string): SqlText {
    return this.#byWords.get(words) ?? this.#remember(this.#byWords, words, words);
  }

  /** The name of a column or a table. */
  name(name: string): SqlText {
    return this.#byName.get(name) ?? this.#remember(this.#byName, name, quoted(name));
  }

  #remember(known: Map<string, SqlText>, key: string, words: string): SqlText {
    const longer = new SqlText(`${this.text} ${words}`);
    known.set(key, longer);
    return longer;
  }
}

function quoted(name: string): string {
  if (name.includes('"')) throw new Error(`There is no column ${name}.`);
  return `"${name}"`;
}
