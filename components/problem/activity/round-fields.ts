import type { RouterOutputs } from '@/components/api/trpc';

export type Analysis = RouterOutputs['primary']['analysis'];

/** One part of a proposal, as text. Its `key` finds the same part in another round. */
export interface RoundField {
  key: string;
  name: string;
  text: string;
}

export interface FieldChange {
  key: string;
  name: string;
  kind: 'added' | 'removed' | 'changed';
  before: string;
  after: string;
}

export function fieldsOf(analysis: Analysis): RoundField[] {
  const { summary, solution, alternatives, points, questions, openPoints, subproblems } = analysis;

  const fields = [
    field('Summary', '', [summary]),
    field('Proposal', '', [solution.title, solution.description]),
    field('Evidence for the proposal', '', quotesOf(solution)),
    ...points.map((point) =>
      field(`Point ${point.key}`, '', [
        point.topic,
        point.primary,
        `The primary calls it ${point.status}.`,
        ...quotesOf(point),
      ]),
    ),
    ...alternatives.map((each) =>
      field('Alternative', each.title, [each.title, each.description, ...quotesOf(each)]),
    ),
    ...questions.map(({ question, assumption }) =>
      field('Question', question, [question, assumption && `Assumption: ${assumption}`]),
    ),
    ...openPoints.map((text) => field('Open point', text, [text])),
    ...subproblems.map(({ title, context }) => field('Sub-problem', title, [title, context])),
  ];

  return withUniqueKeys(fields.filter(({ text }) => text !== ''));
}

/** In the later proposal's order, and then what it no longer has. */
export function compareRounds(earlier: Analysis, later: Analysis): FieldChange[] {
  const before = new Map(fieldsOf(earlier).map((each) => [each.key, each]));
  const after = new Map(fieldsOf(later).map((each) => [each.key, each]));

  return [...new Map([...after, ...before]).values()].flatMap(({ key, name }) => {
    const texts = { before: before.get(key)?.text ?? '', after: after.get(key)?.text ?? '' };
    return texts.before === texts.after ? [] : { key, name, kind: kindOf(texts), ...texts };
  });
}

function kindOf({ before, after }: Pick<FieldChange, 'before' | 'after'>): FieldChange['kind'] {
  if (before === '') return 'added';
  return after === '' ? 'removed' : 'changed';
}

function field(name: string, identity: string, lines: string[]): RoundField {
  const key = `${name}:${identity.toLowerCase().replaceAll(/\s+/g, ' ')}`;
  return { key, name, text: lines.filter(Boolean).join('\n') };
}

function quotesOf({ evidence }: Pick<Analysis['solution'], 'evidence'>): string[] {
  return evidence.map(({ quote, source }) => `“${quote}” ${source}`.trim());
}

/** Two parts with one title are matched in the order in which they come. */
function withUniqueKeys(fields: RoundField[]): RoundField[] {
  const seen = new Map<string, number>();

  return fields.map((each) => {
    const count = (seen.get(each.key) ?? 0) + 1;
    seen.set(each.key, count);
    return { ...each, key: `${count}:${each.key}` };
  });
}
