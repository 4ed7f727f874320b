import { expect, test, vi } from 'vitest';
import { diagnoseSharedDisk } from './shared-disk';

vi.mock('node:fs', async (load) => ({
  ...(await load()),
  statfsSync: (folder) => ({ type: folder === '/mnt/team' ? 0x6969 : 0xef53 }),
}));

test.each([
  ['/Users/a/Library/Mobile Documents/com~apple~CloudDocs/shop', 'iCloud'],
  ['/home/a/Dropbox (Work)/shop', 'Dropbox'],
  ['C:\\Users\\a\\OneDrive - Acme\\shop', 'OneDrive'],
  ['\\\\files\\team\\shop', 'network share'],
  ...(process.platform === 'linux' ? [['/mnt/team', 'NFS']] : []),
])('%s gets a warning', (root, place) => {
  expect(diagnoseSharedDisk({ root })).toMatchObject([
    { status: 'warning', detail: expect.stringContaining(place) },
  ]);
});

test('a local folder gets none', () => {
  expect(diagnoseSharedDisk({ root: '/home/a/Dropbox-client' })).toEqual([]);
});
