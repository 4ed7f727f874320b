import { fieldOf, fieldsIn, type Field } from './fields';
import type { FrontMatter } from './front-matter';
import { LONGEST_LINE, wordsOf } from './inline';
import { textUnder, type Heading, type Outline } from './outline';
import { statementsIn } from './statements';
import type { Role } from './vocabulary';

const MOST_HEAD_LINES = 40;
const BODY: (Role | undefined)[] = ['context', 'drivers', 'options', 'decision', 'consequences'];

/** Each part of a record, whether it is given as a labelled value or as a section. */
export class Parts {
  /** The statements in which the record speaks of itself. */
  readonly head: string[];
  readonly #declared: Field[];
  readonly #fields: Field[];
  readonly #sections = new Map<Role, Heading>();

  constructor(
    private readonly outline: Outline,
    title: Heading | undefined,
    frontMatter: FrontMatter,
  ) {
    this.head = headOf(outline, title);
    this.#declared = frontMatter.flatMap(([key, values]) =>
      fieldOf(key, values.join(', ').replaceAll(/\s+/g, ' ').slice(0, LONGEST_LINE)),
    );
    this.#fields = fieldsIn(this.head);

    for (const heading of outline.headings) {
      const { role, parent } = heading;
      // The status or the date of one option is not the record's.
      const isAside = !BODY.includes(role) && isInBody(parent, title);
      if (!role || heading === title || isAside) continue;
      if (heading.level < (this.#sections.get(role)?.level ?? Infinity)) {
        this.#sections.set(role, heading);
      }
    }
  }

  roles(): Set<Role> {
    const fields = [...this.#declared, ...this.#fields];
    return new Set([...this.#sections.keys(), ...fields.map(({ role }) => role)]);
  }

  values(role: Role): string[] {
    return valuesOf([...this.#declared, ...this.#fields], role);
  }

  inFrontMatter(role: Role): string[] {
    return valuesOf(this.#declared, role);
  }

  /** The text's labelled values, then its section up to any subsection, such as an amendment. */
  statements(role: Role): string[] {
    const { start = 0, end = 0 } = this.#sections.get(role) ?? {};
    const own = statementsIn(this.outline.prose.slice(start, end));
    const subsection = own.findIndex((each, index) => index > 0 && /^#+ /.test(each));
    return [...valuesOf(this.#fields, role), ...(subsection < 0 ? own : own.slice(0, subsection))];
  }

  /** The labelled values, then the opening lines of the section. */
  lines(role: Role): string[] {
    const { start = 0, end = 0 } = this.#sections.get(role) ?? {};
    return [...this.values(role), ...firstLines(this.outline.prose.slice(start, end))];
  }

  text(role: Role): string {
    const section = this.#sections.get(role);
    // A labelled value that does not end its sentence may go on in lines that are not its own.
    if (!section) return this.values(role).find((value) => /[.。]$/.test(value)) ?? '';

    const [, inHeading = ''] = section.text.split(/:(.*)/);
    return `${wordsOf(inHeading)}\n\n${textUnder(this.outline, section)}`.trim();
  }

  section(role: Role): Heading | undefined {
    return this.#sections.get(role);
  }
}

function valuesOf(fields: Field[], role: Role): string[] {
  return fields.filter((field) => field.role === role).map(({ value }) => value);
}

function isInBody(heading: Heading | undefined, title: Heading | undefined): boolean {
  if (!heading || heading === title) return false;
  return BODY.includes(heading.role) || isInBody(heading.parent, title);
}

/** Where a record says things about itself: above its first section, or under a subtitle. */
function headOf({ prose, headings }: Outline, title: Heading | undefined): string[] {
  const sections = headings.filter((heading) => heading !== title);
  const [first, second] = sections
    .slice(0, MOST_HEAD_LINES)
    .filter(({ text }) => fieldsIn([text]).length === 0);
  const isSubtitle = first && !first.role && !firstLines(prose.slice(title?.start, first.line))[0];
  const end = isSubtitle || first?.role === 'metadata' || first?.role === 'status' ? second : first;

  const isTitle = (line: number): boolean => !!title && line >= title.line && line < title.start;
  const lines = prose.slice(0, end?.line).map((text, line) => (isTitle(line) ? '' : text));
  return statementsIn(lines).slice(0, MOST_HEAD_LINES);
}

function firstLines(lines: string[]): string[] {
  return lines.filter((line) => line.trim() !== '').slice(0, MOST_HEAD_LINES);
}
