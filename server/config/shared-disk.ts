import { statfsSync } from 'node:fs';
import type { Finding } from './diagnose';
import type { Project } from './project';

/** Linux's numbers for the file systems that another host also has open. */
const MOUNTS: Record<number, string> = {
  0x6969: 'an NFS mount',
  0x517b: 'an SMB mount',
  0xfe534d42: 'an SMB mount',
  0xff534d42: 'an SMB mount',
  0x01021997: 'a 9p mount',
  0x786f4256: 'a VirtualBox shared folder',
  0x65735546: 'a FUSE or virtiofs mount',
};

const FOLDERS: [RegExp, string][] = [
  [/\/(Library\/Mobile Documents|iCloudDrive)\//, 'iCloud Drive'],
  [/\/Library\/CloudStorage\//, 'a cloud drive'],
  [/\/Dropbox( \([^/]+\))?\//, 'Dropbox'],
  [/\/OneDrive( - [^/]+)?\//, 'OneDrive'],
  [/\/(Google Drive|My Drive)\//, 'Google Drive'],
  [/^\/\/[^?.]/, 'a network share'],
];

/** SQLite's write-ahead log needs one host's shared memory, and its files kept together. */
export function diagnoseSharedDisk({ root }: Pick<Project, 'root'>): Finding[] {
  const spelt = `${root.replaceAll('\\', '/')}/`;
  const place = FOLDERS.find(([sign]) => sign.test(spelt))?.[1] ?? mountOf(root);
  if (!place) return [];

  const detail = `The project seems to be in ${place}. The ledger can be damaged if it is copied while open, or opened from two systems.`;
  const fix = 'Keep the project on a local disk, and share the ledger with `dlg sync`.';
  return [{ subject: 'Disk', status: 'warning', detail, fix }];
}

function mountOf(folder: string): string | undefined {
  try {
    return process.platform === 'linux' ? MOUNTS[statfsSync(folder).type] : undefined;
  } catch {
    return undefined;
  }
}
