import assert from 'node:assert/strict';
import path from 'node:path';
import { mintKey } from '@/server/config/keys';
import { Sandbox } from './sandbox';
import type { TestServer } from './server';

export const LEAKED = 'sk-live-7Hq2Zx90Lm';

/** A problem holds `LEAKED`, another clone redacts it, and that redaction arrives here. */
export async function receiveRedaction(sandbox: Sandbox, server: TestServer, reason: string) {
  const context = `The webhook fails with the key ${LEAKED} since Monday.`;
  await server.person.problems.create.mutate({ title: 'Webhooks fail', context });

  const [outward, homeward] = ['outward', 'homeward'].map((name) => path.join(sandbox.home, name));
  await sandbox.dlg('export', '--out', outward);

  const clone = new Sandbox();
  try {
    const env = { DLG_KEY: (await mintKey(clone.project, { name: 'test' })).secret };
    for (const args of [
      ['import', outward],
      ['redact', '--text', LEAKED, '--reason', reason, '--yes'],
      ['export', '--out', homeward],
    ]) {
      const { exitCode, stderr } = await clone.dlgWith({ env }, ...args);
      assert.equal(exitCode, 0, stderr);
    }
  } finally {
    clone.remove();
  }
  await server.person.data.import.mutate({ file: homeward });
}
