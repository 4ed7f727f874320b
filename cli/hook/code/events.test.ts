import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { filesIn } from './events';

test.for([
  { tool_input: { command: "bash -lc 'cat src/a.js'" } },
  { tool_input: { command: `sh -c "cd src && cat 'a.js'"` } },
  { tool_input: { command: 'git show HEAD~2:src/a.js' } },
  { prompt: 'Tidy the pool (@src/a.js).' },
  { prompt: 'Tidy `@src/a.js`' },
])('a file is found in %j', (event) => {
  const cwd = tempFolder();
  writeFiles(cwd, { 'src/a.js': '' });
  expect(filesIn({ session_id: 's', cwd, ...event })).toEqual([path.join(cwd, 'src/a.js')]);
});
