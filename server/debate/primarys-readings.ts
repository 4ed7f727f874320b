import { step } from '@/machines/chart';
import { roundChart } from '@/machines/round/chart';
import type { EventOf } from '@/machines/round/events';
import { keysForConcerns } from './concerns';
import type { Dossier } from './dossier';
import type { PassageReading } from '@/server/reading/proposals/types';
import { keyMeantBy } from './statements';
import { unclearPassagesOf, type UnclearView } from './unclear';

/** Fewer characters than this, such as "but", would not show that the passage was read. */
const SHORTEST_PART = 20;

interface Placement {
  data: Omit<EventOf<'passage.placed'>, 'type' | 'id' | 'authority'>;
  texts: { words: string };
}

/**
 * Matches the primary's readings with the passages that they quote, and asks the chart about each.
 * The whole passage is placed, so that quoting a harmless part cannot take the rest off the board.
 */
export function checkReadings(
  dossier: Dossier,
  readings: PassageReading[],
  /** The keys of the analysis that they came with, which no concern may take. */
  reserved: string[],
): { placements: Placement[]; warnings: string[] } {
  const waiting = unclearPassagesOf(dossier);
  const placements: Placement[] = [];
  const warnings: string[] = [];
  const concerns: UnclearView[] = [];
  let state = dossier.round;

  for (const { quote, as, point } of readings) {
    const quoted = waiting.filter(({ text }) => quotes(quote, text));
    let cause = quoted.length === 0 ? 'It quotes no unclear passage exactly.' : null;
    const placedBefore = placements.length;

    for (const passage of quoted) {
      const key =
        as === 'concern'
          ? keysForConcerns(dossier, [...concerns, passage], { reserved }).at(-1)?.key
          : point && keyMeantBy(dossier, point);
      const data: Placement['data'] = {
        reply: passage.replyUid,
        passages: [passage.passage],
        line: passage.line,
        as: as === 'concern' ? as : 'DISAGREE',
        key: key || passage.key,
        severity: null,
      };

      const event = { ...data, type: 'passage.placed', id: '', authority: 'agent' as const };
      const result = step(roundChart, state, event);
      if ('refusal' in result) {
        cause = result.refusal.reason;
        continue;
      }
      state = result.state;
      placements.push({ data, texts: { words: passage.text } });
      if (as === 'concern') concerns.push(passage);
    }
    if (placements.length === placedBefore) {
      warnings.push(
        `Left out the primary’s reading of ${JSON.stringify(quote.slice(0, 80))}. ${cause}`,
      );
    }
  }
  return { placements, warnings };
}

function quotes(quote: string, passage: string): boolean {
  const [part = '', whole = ''] = [quote, passage].map((text) =>
    text.replaceAll(/\s+/g, ' ').trim(),
  );
  return part === whole || (part.length >= SHORTEST_PART && whole.includes(part));
}
