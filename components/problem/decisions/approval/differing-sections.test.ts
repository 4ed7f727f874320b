import { expect, test } from 'vitest';
import { differingSections } from './differing-sections';

test.each([
  ['Task\n## A\none\n## B\nsame', 'Task\n## A\ntwo\n## B\nsame', '## A\none', '## A\ntwo'],
  ['Task\n## B\nsame', 'Task\n## A\nnew\n## B\nsame', '', '## A\nnew'],
  ['## A\nx\n## A\nx\n', '## A\nx\n', '## A\nx', ''],
  ['Task\n## A', 'Task\n## A', '', ''],
])('keeps only what differs between %j and %j', (old, fresh, before, after) => {
  expect(differingSections(old, fresh)).toEqual({ before, after });
});
