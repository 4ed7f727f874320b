import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { POINT_KEY } from '@/machines/stance';
import { readAnalysis } from './read-analysis';

const point = { key: 'K1', topic: 'Storage', primary: 'One file', status: 'open' };
const solution = { title: 'SQLite', description: 'Run:\n```js\nif (a) { b("}") }```\nDone.' };
const answer = { summary: 'Keep it small', solution, points: [point] };
const json = JSON.stringify(answer, null, 2);
const fenced = (text: string, tag = 'json') => `\`\`\`${tag}\n${text}\n\`\`\``;

function read(raw: string | object) {
  const reading = readAnalysis(typeof raw === 'string' ? raw : JSON.stringify(raw));
  if (!reading.ok) throw new Error(reading.cause);
  return reading;
}

test('reads every field, in any case', () => {
  const evidence = [{ quote: 'open(f)', source: 'a.ts:1' }];
  const advice = { point: 'K1', reviewer: 'B', recommendation: 'reject', reason: 'Rare' };

  expect(
    read({
      Summary: 'S',
      changes: ['c'],
      questions: [{ QUESTION: 'q', assumption: 'a' }],
      subproblems: [{ title: 't' }],
      solution: { title: 'T', description: 'D', evidence },
      alternatives: null,
      Open_Points: ['o'],
      points: [{ ...point, key: '[K1]', status: 'Agreed', positions: { B: 'x' }, evidence }],
      objections: [{ ...advice, point: '[K1]', recommendation: 'Reject' }],
    }),
  ).toEqual({
    ok: true,
    warnings: [],
    value: {
      summary: 'S',
      changes: ['c'],
      questions: [{ question: 'q', assumption: 'a' }],
      subproblems: [{ title: 't', context: '' }],
      solution: { title: 'T', description: 'D', evidence },
      alternatives: [],
      openPoints: ['o'],
      points: [{ ...point, status: 'agreed', evidence }],
      advice: [advice],
    },
  });
});

describe('finds the JSON', () => {
  test.each([
    ['under an upper-case tag, with braces in the prose', `Use {x}.\n${fenced(json, 'JSON')}\n{y}`],
    ['between tildes', `~~~\n${json}\n~~~`],
    ['in prose', `Here it is: ${json} Anything else?`],
    ['with CRLF and a BOM', `\ufeff${fenced(json).replaceAll('\n', '\r\n')}`],
    ['after an unclosed snippet', `${fenced('{ a: 1,', 'js')}\n${fenced(json)}`],
    ['after a snippet with a stray quote', `${fenced('{"a": "b}')}\n${fenced(json)}`],
    ['after a stray brace in prose', `It starts with {"a and so on.\n${json}`],
    ['before an unrelated object', `${fenced(json)}\n${fenced('{"port": 1}')}`],
    [
      'before a closing remark with code',
      `${fenced(json)}\n\nSo:\n${fenced('return { summary: a.b(), points: [...c] };', 'ts')}`,
    ],
    ['before inline code that stays open', `${fenced(json)}\n\nIt starts at ` + '`{ retries: 3`.'],
    [
      'before a small object with two of its fields',
      `${json}\n\n{"summary": "Done", "changes": []}`,
    ],
    [
      'in a fence for another language, after a draft',
      `{"summary": "a", "solution": "b"}\n${fenced(json, 'js')}`,
    ],
    ['before the template', `${json}\n{"summary": "<one paragraph>", "solution": {}}`],
    ['after a template that is not valid JSON', `{"summary": <text>, "points": [...]}\n${json}`],
    ['after thinking', `<think>{"summary": "draft", "solution"</think>${json}`],
    ['under a wrapper', `{"analysis": ${json}}`],
    ['with no-break spaces as indentation', json.replace(/^ +/gm, '\u00a0')],
  ])('%s', (_, raw) => {
    expect(read(raw).value).toEqual(read(json).value);
  });

  test.each([
    ['a trailing comma', json.replace('"open"', '"open",')],
    ['raw newlines', json.replaceAll('\\n', '\n')],
    ['a comment', json.replace('{', '{ // mine')],
  ])('and repairs %s, with a warning', (_, raw) => {
    expect(read(fenced(raw))).toEqual({
      ...read(json),
      warnings: [expect.stringContaining('repaired')],
    });
  });

  test('and keeps a backslash that was not escaped', () => {
    const raw = json.replace('Keep it small', 'Match \\d+');
    expect(read(raw).value.summary).toBe('Match \\d+');
  });

  test('after a fenced draft that broke off anywhere', () => {
    for (let length = 1; length < json.length; length++) {
      const raw = `\`\`\`json\n${json.slice(0, length)}\n\n${fenced(json)}\n\nThat is all.`;
      expect(read(raw).value).toEqual(read(json).value);
    }
  });

  test('and takes the last of several, with a warning', () => {
    const { value, warnings } = read(`${JSON.stringify({ ...answer, summary: 'Old' })}\n${json}`);
    expect(value.summary).toBe(answer.summary);
    expect(warnings).toEqual(['Read block 2 of the 2 JSON blocks in the answer.']);
  });
});

describe('refuses', () => {
  test.each([
    [' \n', 'empty'],
    ['I could not finish.', 'no JSON object'],
    ['{"summary": "...", "solution": {"title": "..."}}', 'template'],
    ['{"summary": "Only this"}', 'needs a "solution"'],
  ])('%j', (raw, cause) => {
    expect(readAnalysis(raw)).toMatchObject({ ok: false, cause: expect.stringContaining(cause) });
  });

  test('a last block that is cut off anywhere, though an earlier one is whole', () => {
    for (let length = 1; length < json.length; length++) {
      const cut = json.slice(0, length);
      expect(readAnalysis(`${fenced(json)}\nCorrected:\n\`\`\`json\n${cut}`)).toEqual({
        ok: false,
        cause: expect.stringContaining('cut off'),
        json: cut.trimEnd(),
      });
    }
  });

  test('a brace too many, which would lose the fields after it', () => {
    const raw = json.replace('},\n  "points"', '}},\n  "points"');
    expect(readAnalysis(raw)).toMatchObject({ ok: false, json: raw });
  });

  test('a syntax error that cannot be repaired, and says where it is', () => {
    const broken = '{\n  "summary": "a",\n  : "b"\n}';
    expect(readAnalysis(`${json}\n${fenced(broken)}`)).toEqual({
      ok: false,
      cause: expect.stringContaining('line 3, column 3'),
      json: broken,
    });
  });
});

describe('keeps what is valid', () => {
  test('and names what it leaves out', () => {
    const { value, warnings } = read({
      ...answer,
      changes: ['kept', { not: 'text' }],
      questions: ['Which disk?', { assumption: 'orphan' }],
      points: [7, { ...point, status: 'maybe' }],
      objections: [{ point: 'K1', recommendation: 'accept|reject' }],
    });

    expect(value).toMatchObject({
      changes: ['kept'],
      questions: [{ question: 'Which disk?' }],
      points: [point],
      advice: [],
    });
    expect(warnings.map((warning) => /\w+\[\d\]/.exec(warning)?.[0]).sort()).toEqual([
      'changes[1]',
      'objections[0]',
      'points[0]',
      'points[1]',
      'questions[1]',
    ]);
  });

  test('when part of the template was left unfilled', () => {
    const { value, warnings } = read({ ...answer, changes: ['<what you changed, and why>'] });
    expect(value.changes).toEqual([]);
    expect(warnings).toEqual(['Left out changes[0]: it was not filled in.']);
  });

  test('when the summary and the title are missing', () => {
    const { value, warnings } = read({ solution: { description: '# One file\nMore' }, points: [] });
    expect(value).toMatchObject({ summary: 'One file', solution: { title: 'One file' } });
    expect(warnings).toHaveLength(2);
  });

  test('when keys are repeated or unsafe', () => {
    const keys = ['K1', 'k1', 'K1-2', 'a b/c', '__proto__', 'constructor', '..', undefined];
    const points = keys.map((key, index) => ({ ...point, key, topic: `Topic ${index}` }));
    const { value, warnings } = read({ ...answer, points: [...points, points[0]] });

    expect(value.points.map(({ key }) => key).join(' ')).toBe(
      'K1 k1-3 K1-2 a-b-c proto constructor topic-6 topic-7',
    );
    expect(warnings).toHaveLength(6);
  });

  test('when a list is too long', () => {
    const points = Array.from({ length: 250 }, (_, index) => ({ ...point, key: `K${index}` }));
    const { value, warnings } = read({ ...answer, points });
    expect(value.points).toHaveLength(200);
    expect(warnings).toEqual(['Left out all but the first 200 of the 250 points.']);
  });

  test('with too many stray quotation marks to repair, the fault is named', () => {
    expect(readAnalysis(`{"summary": "a", "solution": "${'"'.repeat(100_000)}",}`)).toMatchObject({
      ok: false,
      cause: expect.stringContaining('syntax error'),
    });
  });

  test('whatever the fields hold', () => {
    const any = fc.jsonValue({ maxDepth: 2 });
    const points = fc.array(
      fc.record({ key: any, topic: fc.string(), status: any, evidence: any }),
    );
    const property = fc.property(points, any, (points, other) => {
      const { value } = read({ ...answer, points, alternatives: other, objections: other });
      const keys = value.points.map(({ key }) => key.toLowerCase());
      expect(new Set(keys).size).toBe(keys.length);
      for (const key of keys) expect(key).toMatch(POINT_KEY);
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});
