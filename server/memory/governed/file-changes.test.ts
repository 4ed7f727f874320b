import { expect, test } from 'vitest';
import { fileChangesIn } from './file-changes';

test('a part whose counts a redaction has broken keeps its other lines', () => {
  const part = (name, body) =>
    `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n@@ -1,1 +1,3 @@\n-old\n${body}`;

  expect(fileChangesIn(part('a', '+[redacted]\n+z\n') + part('b', '+x\n+y\n+z\n'))).toMatchObject([
    { to: 'a', added: ['[redacted]', 'z'], removed: ['old'] },
    { to: 'b', added: ['x', 'y', 'z'] },
  ]);
});
