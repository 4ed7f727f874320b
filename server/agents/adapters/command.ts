import type { Transcript } from '../transcript';
import type { OutputReader } from './adapter';

/** For any program that answers in plain text: stdout is the answer, and the exit code decides. */
export function createPlainReader(transcript: Transcript, maxAnswerBytes: number): OutputReader {
  return {
    stdout(text) {
      // A character takes at least a byte, so this keeps enough to tell that the answer was cut.
      if (transcript.answer.length > maxAnswerBytes) return;
      transcript.answer += text;
      transcript.say(text);
    },
    stderr() {},
    end() {
      transcript.verdict = 'success';
    },
  };
}
