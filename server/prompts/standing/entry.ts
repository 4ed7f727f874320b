import type { RecordDetail, Voice } from '@/server/memory/types';
import { stemsOf } from '@/server/search/words';
import { clipped } from '@/server/wording';
import { labelled, lines, quoted } from '../text';

// Together these keep an entry to about 4,000 characters, whatever its record holds.
const TITLE_CHARACTERS = 150;
const REASON_CHARACTERS = 500;
const ITEM_CHARACTERS = 400;
const ROOM = { constraints: 1400, rejected: 900 };
/** Testimony binds nobody, and anyone can write it. */
const SHARE_FOR_TESTIMONY = 0.3;
const CHARACTERS_COMPARED = 2000;

const SOURCES: Record<Voice, string> = {
  person: 'decided by the developer',
  agent: 'an agent’s testimony, not a decision of the developer',
  imported: 'imported from earlier records, not confirmed by the developer here',
};

const STANDING: Partial<Record<RecordDetail['status'], string>> = {
  superseded: '; since superseded',
  retired: '; rejected or no longer in force',
  proposed: '; only proposed',
  unknown: '; it may no longer be in force',
  undecided: '; since reopened',
};

/** Why a record is in the prompt. */
export interface Reason {
  isRevisited: boolean;
  governs: string | null;
  /** The stems of the matter in hand, by which the record's lists are cut. */
  stems: ReadonlySet<string>;
}

export function entryOf(record: RecordDetail, { isRevisited, governs, stems }: Reason): string {
  const { label, voice, status, date, title, text, answer, supersedes } = record;
  const why = record.rationale || record.description;
  const day = date ? `, ${date.slice(0, 10)}` : '';
  const share = voice === 'agent' ? SHARE_FOR_TESTIMONY : 1;

  const constraints = mostRelevant(
    record.constraints.map((each) => labelled('Constraint', clipped(each, ITEM_CHARACTERS))),
    record.constraints,
    { stems, room: ROOM.constraints * share },
  );
  const rejected = mostRelevant(
    record.rejected.map(rejectedText),
    record.rejected.map((option) => `${option.title}\n${option.reason}`),
    { stems, room: ROOM.rejected * share },
  );
  const left =
    record.constraints.length + record.rejected.length - constraints.length - rejected.length;

  return lines(
    `Record ${label} (${SOURCES[voice]}${day}${STANDING[status] ?? ''}${record.contested ? '; in a conflict that the developer has not settled' : ''})`,
    isRevisited && 'The present problem was opened to reconsider this one.',
    governs !== null && labelled('It governs', clipped(governs, TITLE_CHARACTERS)),
    supersedes[0] && `It has superseded ${supersedes[0].label}.`,
    !text.startsWith(title.replace(/…$/, '')) &&
      labelled('About', clipped(title, TITLE_CHARACTERS)),
    labelled(voice === 'agent' ? 'It says' : 'Outcome', clipped(text, REASON_CHARACTERS)),
    answer !== text && answer && labelled('Answer', clipped(answer, ITEM_CHARACTERS)),
    why && labelled('Why', clipped(why, REASON_CHARACTERS)),
    constraints,
    rejected,
    left > 0 && `(Constraints and rejected options left out as less relevant: ${left}.)`,
  );
}

function rejectedText({ title, reason }: RecordDetail['rejected'][number]): string {
  const name = `Rejected ${quoted(clipped(title, TITLE_CHARACTERS))}`;
  return reason ? labelled(name, clipped(reason, ITEM_CHARACTERS)) : name;
}

/** As many of `shown` as fit, in their own order. `sources` are their words before any was cut. */
function mostRelevant(
  shown: string[],
  sources: string[],
  { stems, room }: { stems: ReadonlySet<string>; room: number },
): string[] {
  const scores = relevanceOf(sources, stems);
  const best = [...shown.keys()].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  const kept = new Set<number>();
  let used = 0;

  for (const index of best) {
    used += shown[index]?.length ?? 0;
    if (used > room && kept.size > 0) break;
    kept.add(index);
  }
  return shown.filter((_, index) => kept.has(index));
}

/** A word that many of the texts share tells little about which matters, and a long text has more by chance. */
function relevanceOf(texts: string[], stems: ReadonlySet<string>): number[] {
  const words = texts.map((text) => [...new Set(stemsOf(text.slice(0, CHARACTERS_COMPARED)))]);
  const holders = new Map<string, number>();
  for (const stem of words.flat()) holders.set(stem, (holders.get(stem) ?? 0) + 1);

  return words.map((own) => {
    const shared = own.filter((stem) => stems.has(stem));
    const sum = shared.reduce((total, stem) => total + 1 / (holders.get(stem) ?? 1), 0);
    return sum / Math.log(Math.E + own.length);
  });
}
