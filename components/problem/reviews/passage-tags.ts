import { SEVERITY_LABELS, STANCE_LABELS } from '@/components/problem/labels';
import type { Tone } from '@/components/ui/tone';
import type { Severity } from '@/machines/stance';
import type { Passage } from './passages';
import type { Reply } from './types';

/** One thing that a passage counts for. */
export interface Tag {
  label: string;
  tone: Tone;
  /** Its severity, and who placed it. */
  notes: string[];
  /** It waits to be placed. */
  waits?: boolean;
}

const PLAIN_LABELS = {
  reason: 'Reason',
  evidence: 'Evidence',
  summary: 'Summary',
  courtesy: 'Courtesy',
};
const PLACED_BY = { person: 'set by you', primary: 'the primary’s reading' };

/** What a passage counts for now, after placements and corrections. A withdrawn reply's are as read. */
export function tagsOf(reply: Reply, passage: Passage): Tag[] {
  const { kind, keys } = passage;
  const within = ({ line }: { line: number }): boolean =>
    passage.line <= line && line <= passage.lastLine;
  const placed = placementsOver(reply, passage);

  const stanceKeys = [
    ...(kind === 'stance' ? keys : []),
    ...placed.flatMap(({ place, key }) =>
      place === 'concern' || place === 'nothing' ? [] : (key ?? []),
    ),
  ];
  const concerns = reply.withdrawn ? reply.receipt.newPoints : reply.concerns;
  const unclear = (reply.withdrawn ? reply.receipt.unclear : reply.unclear).filter(within);

  const tags = [
    ...(unclear.length > 0
      ? [
          {
            ...tag(
              on(
                'Unclear',
                unclear.map(({ key }) => key),
              ),
              'warning',
            ),
            waits: true,
          },
        ]
      : []),
    ...[...new Set(stanceKeys)].flatMap((key) => stanceTag(reply, key)),
    ...concerns
      .filter(
        (each) =>
          within(each) || placed.some(({ key, place }) => place === 'concern' && key === each.key),
      )
      .map(concernTag),
  ];
  if (tags.length > 0) return tags;

  const isCorrected = kind === 'stance' && reply.corrections.some(({ key }) => keys.includes(key));
  if (placed.length > 0 || isCorrected) return [tag('Nothing', 'neutral', PLACED_BY.person)];
  return kind === null ? [] : [restingTag(kind, keys)];
}

/** For a passage that holds nothing of its own on the board. */
function restingTag(kind: NonNullable<Passage['kind']>, keys: string[]): Tag {
  if (kind === 'unclear') return tag(on('Unclear', keys), 'neutral', 'no longer waiting');
  if (kind === 'stance') return tag(on('No stance', keys), 'neutral');
  if (kind === 'concern') return tag('Concern', 'neutral');
  return tag(on(PLAIN_LABELS[kind], keys), 'neutral');
}

function placementsOver(reply: Reply, { line, lastLine }: Passage): Reply['placements'] {
  if (reply.withdrawn) return [];

  return reply.placements.filter((each) => {
    if (each.line > lastLine) return false;
    const lastPlaced = each.line + each.words.split('\n').length - 1;
    // A stance that was set with no words takes the whole reply, which says nothing of one passage.
    return lastPlaced >= line && (lastPlaced <= lastLine || each.words !== reply.body.trim());
  });
}

function stanceTag({ withdrawn, receipt, statements }: Reply, key: string): Tag[] {
  const statement = statements.find((each) => each.key === key);
  const held = withdrawn ? receipt.stances.find((each) => each.key === key) : statement;
  if (!held) return [];

  const { label, tone } = STANCE_LABELS[held.stance];
  const by = statement?.corrected
    ? PLACED_BY.person
    : statement?.primarysReading && PLACED_BY.primary;
  return [tag(on(label, [key]), tone, severityOf(held), by)];
}

function concernTag(
  concern: Reply['concerns'][number] | Reply['receipt']['newPoints'][number],
): Tag {
  const by = 'placedBy' in concern && concern.placedBy && PLACED_BY[concern.placedBy];
  return tag(on('Concern', [concern.key]), 'info', severityOf(concern), by);
}

function severityOf({ severity }: { severity?: Severity | null }): string | undefined {
  return severity ? SEVERITY_LABELS[severity].label : undefined;
}

function on(label: string, keys: (string | null)[]): string {
  const named = [...new Set(keys.filter(Boolean))];
  return named.length === 0 ? label : `${label} · ${named.join(', ')}`;
}

function tag(label: string, tone: Tone, ...notes: (string | false | null | undefined)[]): Tag {
  return { label, tone, notes: notes.flatMap((note) => note || []) };
}
