import { keysOnCards } from '@/components/problem/settle/cards';
import type { Point, Problem, UnclearPassage } from '@/components/problem/types';
import { worstFirst } from '@/machines/severity';
import type { Answered, Comment, Objection, Part, PlanDocument } from './types';

/** A row of the document: a part of the text, a part that is gone, or the whole. */
export interface Passage {
  id: string;
  /** Null for the text between the points, and for the whole. */
  key: string | null;
  topic: string | null;
  part: Part | null;
  /** Standing or not. Each keeps its place and its `id` when it is settled. */
  raised: { id: string; said: Objection | Answered }[];
  unclear: UnclearPassage[];
  /** Only a ruling can settle them, though nobody objects. */
  undecided: Point[];
  remarks: PlanDocument['remarks'];
  comments: Comment[];
}

export const WHOLE = 'whole';

/** The text in order, with everything that was said in exactly one row. */
export function passagesOf(problem: Problem, plan: PlanDocument): Passage[] {
  const { objections, answered, parts } = plan;
  const between = parts.filter(({ key }) => key === null);
  const gone = new Map(
    [
      ...plan.changes.filter(({ change }) => change === 'removed'),
      ...[...objections, ...answered].flatMap(({ place }) => (place?.line === null ? place : [])),
    ].map(({ key, topic }) => [key, topic]),
  );

  const whole = emptyRow(WHOLE, null, null, null);
  const rows = [
    ...parts.map((part) =>
      emptyRow(part.key ?? `between:${between.indexOf(part)}`, part.key, part.topic, part),
    ),
    ...[...gone].map(([key, topic]) => emptyRow(key, key, topic, null)),
  ];
  const raised = [...objections.filter(({ kind }) => kind !== 'unclear'), ...answered];

  // What is said on a concern goes where the concern is.
  function rowOf(key?: string | null): Passage {
    const beside = raised.find((each) => each.key === key)?.place?.key ?? key;
    return rows.find((row) => row.key !== null && row.key === beside) ?? whole;
  }

  const idOf = ({ key, reviewer, replyId }: Objection | Answered): string =>
    `${key} ${reviewer} ${replyId}`;
  for (const said of worstFirst(raised.toSorted((a, b) => idOf(a).localeCompare(idOf(b))))) {
    const row = rowOf(said.place?.key);
    const id = idOf(said);
    row.raised.push({ id: row.raised.some((each) => each.id === id) ? `${id} again` : id, said });
  }

  for (const passage of problem.unclear) {
    const { place } = objections.find(({ text }) => text === passage.text) ?? {};
    rowOf(passage.key ?? place?.key).unclear.push(passage);
  }

  const waiting = new Set(keysOnCards(problem));
  for (const point of problem.board.filter(({ key }) => waiting.has(key))) {
    if (!objections.some(({ key, kind }) => key === point.key && kind !== 'unclear'))
      rowOf(point.key).undecided.push(point);
  }

  for (const remark of plan.remarks.filter(({ kind }) => kind !== 'unclear')) {
    const isAnswer = answered.some(
      ({ key, reviewer, answer }) =>
        key === remark.key && reviewer === remark.reviewer && answer === remark.text,
    );
    if (!isAnswer) rowOf(remark.key).remarks.push(remark);
  }

  for (const comment of plan.comments) {
    const words = lettersOf(comment.words);
    const holding = rows.find(
      ({ key, part }) => key === null && words && lettersOf(part?.text ?? '').includes(words),
    );
    (comment.key ? rowOf(comment.key) : (holding ?? whole)).comments.push(comment);
  }
  return [...rows, whole];
}

export function hasNotes({ raised, unclear, undecided, remarks, comments }: Passage): boolean {
  return [raised, unclear, undecided, remarks, comments].some(({ length }) => length > 0);
}

function emptyRow(
  id: string,
  key: string | null,
  topic: string | null,
  part: Part | null,
): Passage {
  return {
    id,
    key,
    topic,
    part,
    raised: [],
    unclear: [],
    undecided: [],
    remarks: [],
    comments: [],
  };
}

/** Selected words have lost their Markdown. */
function lettersOf(text: string): string {
  return text.replaceAll(/[^\p{L}\p{N}]/gu, '');
}
