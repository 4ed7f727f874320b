import { expect, test } from 'vitest';
import { readFinal } from './read-final';

test('reads a proposal whose description holds JSON of its own', () => {
  const value = {
    title: 'One file',
    description: '```json\n{"title": "x", "description": "y"}\n```',
    rationale: 'Small',
  };
  const raw = `Done.\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
  expect(readFinal(raw)).toEqual({ ok: true, value, warnings: [] });
});

test('takes a missing title from the description, and says so', () => {
  expect(readFinal('{"Description": "## Use WAL\\nDetails"}')).toEqual({
    ok: true,
    value: { title: 'Use WAL', description: '## Use WAL\nDetails', rationale: '' },
    warnings: [expect.stringContaining('no title')],
  });
});

test('hands back a proposal with no description for repair', () => {
  const json = '{"title": "One file", "rationale": "Small"}';
  expect(readFinal(json)).toEqual({
    ok: false,
    cause: expect.stringContaining('description'),
    json,
  });
});
