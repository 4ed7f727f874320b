import { printable } from '@/server/agents/output-text';
import { joined, objectionLine } from '@/server/memory/governed/gist';
import type { Reason } from '@/server/memory/governed/why';
import { plainLine } from '@/server/memory/plain-line';
import { standingOf } from '@/server/search/wording';
import { clipped, plural } from '@/server/wording';
import preamble from './reminder.md?raw';
import { lines, paragraphs, quoted } from './text';

const MOST_REMINDER_CHARACTERS = 2000;

/** The longest text and the most items of a list, tried in turn. With the last, three always fit. */
const CUTS = [
  { characters: 600, items: 10 },
  { characters: 300, items: 6 },
  { characters: 200, items: 4 },
  { characters: 140, items: 3 },
  { characters: 100, items: 2 },
  { characters: 70, items: 1 },
  { characters: 35, items: 0 },
];

type Cut = (typeof CUTS)[number];

/** For the user's own agent, on at most three decisions. `more` also govern the code. */
export function reminderOf(decisions: Reason[], more: number): string {
  const ending = lines(
    more > 0 && `Not shown: ${plural(more, 'more decision')}.`,
    'In full: `dlg why PATH`, or the tool dlg_why.',
  );
  const texts = CUTS.map((cut) =>
    paragraphs(
      preamble.trim(),
      decisions.map((decision) => describe(decision, cut)),
      ending,
    ),
  );
  return texts.find(({ length }) => length <= MOST_REMINDER_CHARACTERS) ?? texts.at(-1) ?? '';
}

function describe(decision: Reason, { characters, items }: Cut): string {
  const { label, title, text, description, rationale, governs, voice } = decision;
  const short = (words: string, room = characters): string =>
    quoted(clipped(printable(words.slice(0, 4 * room)).replaceAll(/\s+/g, ' '), room));
  const list = (name: string, texts: string[], most = items): string[] => [
    ...texts.slice(0, most).map((each) => `${name}: ${short(each)}`),
    ...(texts.length > most ? [`${name}: ${texts.length - most} not shown`] : []),
  ];

  const said = voice === 'imported' ? plainLine(text) : text;

  return lines(
    `${label} (${standingOf(decision)}) on ${short(governs.path)}`,
    !text.startsWith(title.replace(/…$/, '')) && `About: ${short(title)}`,
    `${voice === 'agent' ? 'Claimed' : 'Decided'}: ${short(joined(said, description))}`,
    // The person's own limits are the last thing to go.
    list(
      decision.problemId ? 'The developer said' : 'Constraint',
      decision.constraints,
      2 * items || 1,
    ),
    items > 0 && rationale && `Why: ${short(rationale)}`,
    list(
      'Rejected',
      decision.rejected.map((option) => joined(option.title, option.reason)),
    ),
    list('Objection', decision.dissent.map(objectionLine)),
  );
}
