import type { Transcript } from '../transcript';
import type { OutputReader } from './adapter';

/** For any program that answers in plain text: stdout is the answer, and the exit code decides. */
export function createPlainReader(transcript: Transcript): OutputReader {
  return {
    stdout: (text) => transcript.say(text),
    stderr() {},
    end() {
      transcript.verdict = 'success';
    },
  };
}
