const LONGEST_LIST = 200;
/** Narrower than a placeholder, because a quote may well be `<div>`. */
const UNFILLED = /^<[a-z,]+(?: [a-z,]+){2,20}>$/;
const PLACEHOLDER = /^(?:<[^<>]*>|\.{3}|…|string|str)$/i;

/** Reads the fields of one JSON object leniently, and notes in `warnings` whatever it leaves out. */
export class Fields {
  private readonly values: Map<string, unknown>;

  constructor(
    object: object,
    private readonly warnings: string[],
    /** Where the object is in the answer, such as `points[2]`. Empty for the answer itself. */
    readonly path = '',
  ) {
    const entries = Object.entries(object) as [string, unknown][];
    this.values = new Map(entries.map(([name, value]) => [fold(name), value]));
  }

  has(name: string): boolean {
    return this.values.has(fold(name));
  }

  holdsPlaceholder(name: string): boolean {
    const value = this.values.get(fold(name));
    return typeof value === 'string' && PLACEHOLDER.test(value.trim());
  }

  warn(warning: string): void {
    this.warnings.push(warning);
  }

  text(name: string): string {
    return this.toText(this.values.get(fold(name)), this.pathOf(name));
  }

  /** The text of a field that an item is useless without. The caller drops the item if it is empty. */
  required(name: string): string {
    const text = this.text(name);
    if (!text) this.warn(`Left out ${this.path}: it has no ${name}.`);
    return text;
  }

  texts(name: string): string[] {
    return this.list(name, (item, path) => this.toText(item, path) || null);
  }

  /** A bare text where an object belongs is read as that object's `mainField`. */
  object(name: string, mainField: string): Fields | null {
    return this.toFields(this.values.get(fold(name)), this.pathOf(name), mainField);
  }

  objects<T>(name: string, mainField: string, read: (item: Fields) => T | null): T[] {
    return this.list(name, (item, path) => {
      const fields = this.toFields(item, path, mainField);
      return fields && read(fields);
    });
  }

  private list<T>(name: string, read: (item: unknown, path: string) => T | null): T[] {
    const path = this.pathOf(name);
    const items = [this.values.get(fold(name)) ?? []].flat();
    if (items.length > LONGEST_LIST) {
      this.warn(`Left out all but the first ${LONGEST_LIST} of the ${items.length} ${path}.`);
    }

    return items
      .slice(0, LONGEST_LIST)
      .map((item, index) => read(item, `${path}[${index}]`))
      .filter((item) => item !== null);
  }

  private toText(value: unknown, path: string): string {
    if (value === undefined || value === null) return '';
    if (typeof value === 'number') return String(value);
    if (Array.isArray(value) && value.every((line) => typeof line === 'string')) {
      return this.toText(value.join('\n'), path);
    }
    if (typeof value === 'string' && !UNFILLED.test(value))
      return value.replace(/\r\n?/g, '\n').trim();

    const fault = typeof value === 'string' ? 'it was not filled in' : 'it is not text';
    this.warn(`Left out ${path}: ${fault}.`);
    return '';
  }

  private toFields(value: unknown, path: string, mainField: string): Fields | null {
    if (value === undefined || value === null || value === '') return null;
    if (typeof value === 'string') return new Fields({ [mainField]: value }, this.warnings, path);
    if (isObject(value)) return new Fields(value, this.warnings, path);

    this.warn(`Left out ${path}: it is not an object.`);
    return null;
  }

  private pathOf(name: string): string {
    return this.path ? `${this.path}.${name}` : name;
  }
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The first line of a text, short enough to stand in for a missing title. */
export function headline(text: string): string {
  const [line = ''] = text.replace(/^[#\s]+/, '').split('\n', 1);
  return line.length > 100 ? `${[...line.slice(0, 100)].slice(0, -1).join('')}…` : line;
}

/** `open_points`, `openPoints` and `Open Points` are one name. */
function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
