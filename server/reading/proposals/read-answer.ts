import { Fields, isObject } from './fields';
import { findJsonBlocks, type JsonBlock } from './json-blocks';
import type { Reading } from './types';

export interface AnswerShape<T> {
  /** The top-level fields by which a block is known to be the answer. */
  fields: string[];
  /** The field that holds a placeholder when the block is only the prompt's template. */
  mainField: string;
  /** Returns null when too little is there to be used. */
  read: (answer: Fields) => T | null;
  /** The cause to give then. */
  tooLittle: string;
}

const MOST_WARNINGS = 50;
const LONGEST_SNIPPET = 200;
const LEADING_THOUGHTS = /^\s*<(think|thinking)>[^]*?(?:<\/\1>|$)/i;

/** Reads the last block that has the shape. If that one is broken, no earlier one stands in for it. */
export function readAnswer<T>(raw: string, shape: AnswerShape<T>): Reading<T> {
  if (raw.trim() === '') return { ok: false, cause: 'The answer is empty.', json: '' };

  const answer = raw.replace(/\r\n?/g, '\n').replace(LEADING_THOUGHTS, '');
  const mentions = new RegExp(`\\b(?:${shape.fields.join('|')})["'”]?\\s?:`, 'i');
  const blocks = findJsonBlocks(answer, mentions);
  const candidates = blocks.filter((block) => !isTemplate(block, shape));

  const block =
    candidates.findLast((each, index) => !isSnippet(each, candidates.slice(0, index), shape)) ??
    candidates.findLast((each) => 'value' in each && fieldCount(each.value, shape) > 1) ??
    candidates.at(-1);
  if (!block) return { ok: false, cause: causeOfNone(blocks, shape), json: '' };
  if ('fault' in block) return { ok: false, cause: block.fault, json: block.text };

  const warnings: string[] = [];
  if (candidates.length > 1) {
    const position = candidates.indexOf(block) + 1;
    warnings.push(`Read block ${position} of the ${candidates.length} JSON blocks in the answer.`);
  }
  if (blocks.slice(blocks.indexOf(block)).some((each) => !candidates.includes(each))) {
    warnings.push(
      'The template follows the JSON that was read. Check that it is no echo of the prompt.',
    );
  }
  if (block.repaired) warnings.push('The JSON was not valid and was repaired. Check the result.');

  const value = shape.read(new Fields(unwrap(block.value, shape), warnings));
  if (value === null) return { ok: false, cause: shape.tooLittle, json: block.text };
  return { ok: true, value, warnings: shortened(warnings) };
}

/** Remarks around the answer may quote code, or a small object that shares some of its fields. */
function isSnippet(block: JsonBlock, earlier: JsonBlock[], shape: AnswerShape<unknown>): boolean {
  // Code seldom quotes its keys, so a block that quotes the main one is a broken answer.
  const isCode = block.isCode && !block.text.includes(`"${shape.mainField}"`);
  if ('fault' in block) return isCode;

  const fields = fieldCount(block.value, shape);
  if (isCode || fields <= 1) return true;
  return (
    block.text.length <= LONGEST_SNIPPET &&
    earlier.some(
      (each) =>
        'value' in each &&
        each.text.length > 2 * block.text.length &&
        fieldCount(each.value, shape) > fields,
    )
  );
}

function causeOfNone(blocks: JsonBlock[], shape: AnswerShape<unknown>): string {
  return blocks.length > 0
    ? 'The answer only repeats the template from the prompt.'
    : `The answer holds no JSON object with a "${shape.mainField}" field.`;
}

function isTemplate(block: JsonBlock, shape: AnswerShape<unknown>): boolean {
  if ('fault' in block) return false;
  return new Fields(unwrap(block.value, shape), []).holdsPlaceholder(shape.mainField);
}

/** Models sometimes nest the answer under a name of their own, as in `{"analysis": {…}}`. */
function unwrap(value: unknown, shape: AnswerShape<unknown>): object {
  if (!isObject(value)) return {};
  if (ownFieldCount(value, shape) > 0) return value;

  const inner = Object.values(value).filter(isObject);
  return inner.find((each) => ownFieldCount(each, shape) > 0) ?? value;
}

function fieldCount(value: unknown, shape: AnswerShape<unknown>): number {
  return ownFieldCount(unwrap(value, shape), shape);
}

function ownFieldCount(object: object, shape: AnswerShape<unknown>): number {
  const fields = new Fields(object, []);
  return shape.fields.filter((name) => fields.has(name)).length;
}

function shortened(warnings: string[]): string[] {
  if (warnings.length <= MOST_WARNINGS) return warnings;
  const more = warnings.length - MOST_WARNINGS;
  return [...warnings.slice(0, MOST_WARNINGS), `There are ${more} more warnings.`];
}
