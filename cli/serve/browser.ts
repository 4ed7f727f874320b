import { once } from 'node:events';
import open from 'open';
import { print } from '../output';

export async function openBrowser(url: string): Promise<void> {
  try {
    await once(await open(url), 'spawn');
  } catch {
    print('No browser could be started. Open the address above in one.');
  }
}
