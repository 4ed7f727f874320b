import fs from 'node:fs';
import path from 'node:path';
import { globalConfigFileOf, nameForFolder } from '@/server/config/project';
import type { HookInput } from '../input';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const READ_UP_TO = 'transcript';
/** How the summary starts that Gemini CLI puts in the place of a conversation. */
const SUMMARY = '<state_snapshot>';

/**
 * What one conversation has been told: an empty file for each decision, so that of hooks which run
 * side by side only one tells it. A sub-agent has a conversation of its own.
 */
export class Told {
  readonly #all = path.join(path.dirname(globalConfigFileOf()), 'told');
  readonly #folder: string;

  constructor({ session_id, agent_id }: HookInput) {
    const name = [session_id, ...(typeof agent_id === 'string' ? [agent_id] : [])].join('-');
    this.#folder = path.join(this.#all, nameForFolder(name));
  }

  has(key: string): boolean {
    return fs.existsSync(path.join(this.#folder, key));
  }

  /** False if another hook got there first. */
  claim(key: string): boolean {
    this.#open();
    try {
      fs.writeFileSync(path.join(this.#folder, key), '', { flag: 'wx' });
      return true;
    } catch {
      return false;
    }
  }

  forget(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  /** For Gemini CLI, where only the transcript shows a compaction. Each part is read once. */
  forgetIfSummarised(transcript: string): void {
    const size = fs.statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
    const mark = path.join(this.#folder, READ_UP_TO);
    const from = fs.existsSync(mark) ? Number(fs.readFileSync(mark, 'utf8')) : size;

    if (from < size) {
      const added = Buffer.alloc(size - from);
      const file = fs.openSync(transcript, 'r');
      fs.readSync(file, added, 0, added.length, from);
      fs.closeSync(file);
      if (added.includes(SUMMARY)) this.forget();
    }
    this.#open();
    fs.writeFileSync(mark, String(size));
  }

  /** No event says that a conversation is over for good, so a new one clears out the old. */
  #open(): void {
    if (!fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })) return;

    for (const name of fs.readdirSync(this.#all)) {
      const other = path.join(this.#all, name);
      const { mtimeMs = Date.now() } = fs.statSync(other, { throwIfNoEntry: false }) ?? {};
      if (Date.now() - mtimeMs > KEPT_MS) fs.rmSync(other, { recursive: true, force: true });
    }
  }
}
