import { readSync } from 'node:fs';
import { decodeText } from '@/machines/decode-text';

/** What every hook is given. The rest differs by CLI and by event. */
export interface HookInput extends Record<string, unknown> {
  session_id: string;
  cwd: string;
}

/** It can hold the whole of a file that the agent has read. */
const MOST_BYTES = 64 * 1024 * 1024;
const PIECE_BYTES = 64 * 1024;
const PAUSE_MS = 2;

/** Null if it is no hook's input. Streams and a schema would each take longer than all the rest. */
export function readHookInput(): HookInput | null {
  try {
    const input = JSON.parse(decodeText(readAll()) ?? '') as Record<string, unknown>;
    const { session_id: id, cwd = process.cwd() } = input;
    const isValid = typeof id === 'string' && id !== '' && typeof cwd === 'string';
    return isValid ? { ...input, session_id: id, cwd } : null;
  } catch {
    return null;
  }
}

function readAll(): Buffer {
  const pieces: Buffer[] = [];
  for (let total = 0; total < MOST_BYTES;) {
    const piece = Buffer.allocUnsafe(PIECE_BYTES);
    try {
      const length = readSync(0, piece);
      if (length === 0) break;
      pieces.push(piece.subarray(0, length));
      total += length;
    } catch (error) {
      // The CLI may have left the pipe non-blocking.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
  return Buffer.concat(pieces);
}
