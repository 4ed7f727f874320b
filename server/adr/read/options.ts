import type { ConsideredOption } from '@/server/memory/types';
import { LONGEST_LINE, wordsOf } from './inline';
import { textUnder, type Heading, type Outline } from './outline';

const MOST_ITEMS = 30;
const ITEM = /^ ?(?:[-*+]|\d{1,3}[.)])\s+(?=\S)/;
const CHOSEN = /^chosen option:? (.+?)(?:,? because\b[: ]*(.*))?$/i;

/** What a section lists: its subheadings with their text, or else its outermost items. */
export function itemsUnder(
  outline: Outline,
  section: Heading | undefined,
): { title: string; heading?: Heading }[] {
  if (!section) return [];

  const subheadings = outline.headings.filter(({ parent }) => parent === section);
  const lines = outline.prose.slice(section.start, section.end).filter((line) => ITEM.test(line));
  const items =
    subheadings.length > 0
      ? subheadings
          .slice(0, MOST_ITEMS)
          .map((heading) => ({ title: wordsOf(heading.text), heading }))
      : lines.slice(0, MOST_ITEMS).map((line) => ({ title: wordsOf(line.replace(ITEM, '')) }));

  return items.filter(({ title }) => !/^(?:n\/?a|none)?\.?$/i.test(title));
}

/** One is `chosen` only where the decision says so, as in MADR's `Chosen option: "…", because …`. */
export function optionsOf(
  outline: Outline,
  section: Heading | undefined,
  decision: string,
): ConsideredOption[] {
  const items = itemsUnder(outline, section);
  if (items.length === 0) return [];

  const [opening = ''] = decision.slice(0, LONGEST_LINE).split('\n\n');
  const [, choice = '', because = ''] = CHOSEN.exec(wordsOf(opening)) ?? [];
  const chosen = closestTo(choice, items);
  const discussed = new Map(outline.headings.map((each) => [keyOf(wordsOf(each.text)), each]));

  return items.map((item) => {
    const heading = item.heading ?? discussed.get(keyOf(item.title));
    const discussion = heading ? textUnder(outline, heading).slice(0, 2 * LONGEST_LINE) : '';
    const isChosen = item === chosen;
    return { title: item.title, reason: (isChosen && because) || discussion, chosen: isChosen };
  });
}

/** An option is often listed with a remark that the outcome leaves out. */
function closestTo<Item extends { title: string }>(
  choice: string,
  items: Item[],
): Item | undefined {
  const key = keyOf(choice);
  if (key === '') return undefined;

  const containing = items.filter(({ title }) => keyOf(title).includes(key));
  const exact = containing.find(({ title }) => keyOf(title) === key);
  return exact ?? (containing.length === 1 ? containing[0] : undefined);
}

function keyOf(title: string): string {
  return title.toLowerCase().replaceAll(/[^\p{L}\p{N}+#]/gu, '');
}
