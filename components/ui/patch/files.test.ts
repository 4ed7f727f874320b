import { expect, test } from 'vitest';
import { placeOf, readPatchFiles } from './files';

const patch = `diff --git a/limit.sql b/limit.sql
--- a/limit.sql
+++ b/limit.sql
@@ -10,2 +20,3 @@
 kept
--- a comment
+new\r
+newer
\\ No newline at end of file
diff --git a/gone.ts b/gone.ts
deleted file mode 100644
--- a/gone.ts
+++ /dev/null
@@ -1 +0,0 @@
-last
diff --git "a/caf\\303\\251 menu.txt" "b/caf\\303\\251 menu.txt"
new file mode 100644
--- /dev/null
+++ "b/caf\\303\\251 menu.txt"
@@ -0,0 +1 @@
+first
diff --git a/logo.png b/logo.png
Binary files a/logo.png and b/logo.png differ
`;

test('names changed, deleted, new and binary files', () => {
  expect(readPatchFiles(patch)).toMatchObject([
    { path: 'limit.sql', type: 'modify' },
    { path: 'gone.ts', type: 'delete' },
    { path: 'café menu.txt', type: 'add' },
    { path: 'logo.png', binary: true },
  ]);
});

test('gives each line the place that a comment on it has', () => {
  const { changes } = readPatchFiles(patch)[0].hunks[0];
  expect(changes.map((change) => [change.content, placeOf(change)])).toEqual([
    ['kept', { line: 20, removed: false }],
    ['-- a comment', { line: 11, removed: true }],
    ['new', { line: 21, removed: false }],
    ['newer', { line: 22, removed: false }],
  ]);
});
