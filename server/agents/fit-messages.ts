import { cutToBytes, lastBytes } from './output-text';
import { BETWEEN_MESSAGES } from './speech';

const GAP = '\n\n[…]\n\n';
const SHARE_OF_START = 1 / 4;

/**
 * The messages that fit in `maxBytes` when joined. Conclusions come last, so later messages go
 * first, and the latest one that does not fit whole gets the room that is left.
 */
export function fitMessages(
  messages: readonly string[],
  maxBytes: number,
): { messages: string[]; truncated: boolean } {
  const kept = messages.map(() => '');
  let room = maxBytes + BETWEEN_MESSAGES.length;

  for (const [index, message] of [...messages.entries()].reverse()) {
    const size = Buffer.byteLength(message) + BETWEEN_MESSAGES.length;
    if (size <= room) {
      kept[index] = message;
      room -= size;
    } else if (index === messages.length - 1) {
      return { messages: [withoutMiddle(message, maxBytes)], truncated: true };
    }
  }

  const cut = kept.lastIndexOf('');
  const tooLong = messages[cut];
  if (tooLong) kept[cut] = withoutMiddle(tooLong, room - BETWEEN_MESSAGES.length);
  return { messages: kept.filter(Boolean), truncated: cut !== -1 };
}

function withoutMiddle(text: string, maxBytes: number): string {
  const room = maxBytes - Buffer.byteLength(GAP);
  if (room <= 0) return '';

  const start = cutToBytes(text, Math.floor(room * SHARE_OF_START));
  const end = lastBytes(text, room - Buffer.byteLength(start));

  // Whole lines where there are any, because half of one can say the opposite of the whole.
  const startLines = start.slice(0, start.lastIndexOf('\n') + 1).trimEnd();
  const endLines = end.slice(end.indexOf('\n') + 1);
  return (startLines || start) + GAP + (endLines.trim() ? endLines : end);
}
