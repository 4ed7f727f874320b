import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { flush } from './layout';

test('on Windows, which flushes only what is open for writing, files are still flushed', () => {
  const folder = tempFolder({ plain: 'a', locked: 'b' });
  const locked = path.join(folder, 'locked');
  fs.chmodSync(locked, 0o444);

  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  // Writing nothing fails on the same handles.
  const fsync = vi.spyOn(fs, 'fsyncSync').mockImplementation((fd) => void fs.writeSync(fd, ''));

  for (const location of [folder, path.join(folder, 'plain'), locked]) flush(location);
  expect(fsync).toHaveBeenCalledTimes(2);
  expect(fs.statSync(locked).mode & 0o777).toBe(0o444);
});
