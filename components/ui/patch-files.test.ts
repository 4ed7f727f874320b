import { expect, test } from 'vitest';
import { readPatchFiles } from './patch-files';

const patch = `diff --git a/limit.ts b/limit.ts
--- a/limit.ts
+++ b/limit.ts
@@ -10,2 +10,3 @@
 kept
-old
+new
+newer
diff --git a/gone.ts b/gone.ts
deleted file mode 100644
--- a/gone.ts
+++ /dev/null
@@ -1 +0,0 @@
-last
diff --git a/from.ts b/to.ts
similarity index 100%
rename from from.ts
rename to to.ts
diff --git a/logo.png b/logo.png
Binary files a/logo.png and b/logo.png differ
`;

test('names and counts changed, deleted, renamed and binary files', () => {
  expect(readPatchFiles(patch)).toMatchObject([
    { name: 'limit.ts', added: 2, removed: 1 },
    { name: 'gone.ts', added: 0, removed: 1 },
    { name: 'from.ts → to.ts', lines: [] },
    { name: 'logo.png', binary: true },
  ]);
});

test('numbers the lines of each side', () => {
  expect(readPatchFiles(patch)[0].lines.slice(1)).toEqual([
    { kind: 'context', text: 'kept', oldNumber: 10, newNumber: 10 },
    { kind: 'removed', text: 'old', oldNumber: 11 },
    { kind: 'added', text: 'new', newNumber: 11 },
    { kind: 'added', text: 'newer', newNumber: 12 },
  ]);
});
