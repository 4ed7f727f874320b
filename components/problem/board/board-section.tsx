import { useState, type ReactNode } from 'react';
import type { Point, Problem } from '@/components/problem/types';
import { Section } from '@/components/ui/section';
import { participantsOf } from './participants';
import { PointRow } from './point-row';
import { SettlingPlot } from './settling-plot';
import { settledTally } from './wording';

/** The points by the participants. Where that is too wide, each row folds into a card. */
export function BoardSection({ problem }: { problem: Problem }): ReactNode {
  const { board, rounds } = problem;
  const participants = participantsOf(problem);
  const unsettled = board.filter(({ settled }) => !settled);

  // Unsettled first, as of when the tab opened: a row must not jump away when it is ruled on.
  const [keysOnTop] = useState(() => unsettled.map(({ key }) => key));
  const rank = ({ key }: Point): number => (keysOnTop.includes(key) ? 0 : 1);
  const rows = board.toSorted((a, b) => rank(a) - rank(b));

  if (board.length === 0) {
    if (problem.state !== 'open') return null;

    return (
      <Section
        title="Board"
        description="No points yet. An analysis lists the ones that matter, and reviewers take a stance on each."
      />
    );
  }

  return (
    <Section title="Board" meta={settledTally(problem)}>
      <div className="@container relative overflow-x-auto rounded-lg border">
        <table
          aria-label="Points by participants"
          className="w-full table-fixed text-sm @max-2xl:block"
        >
          <thead className="bg-subtle text-muted text-left text-xs @max-2xl:sr-only">
            <tr className="*:py-2 *:font-medium">
              <th scope="col" className="w-80 pl-7.5">
                Point
              </th>
              {participants.map(({ reviewer, label }) => (
                <th key={reviewer ?? ''} scope="col" className="w-28 px-2.5">
                  {label} {reviewer === null && <span className="font-normal">(primary)</span>}
                </th>
              ))}
              <th scope="col" className="w-18">
                <span className="sr-only">Ruling</span>
              </th>
            </tr>
          </thead>
          {rows.map((point) => (
            <PointRow key={point.key} problem={problem} point={point} participants={participants} />
          ))}
        </table>
      </div>
      {rounds.length > 1 && <SettlingPlot problemId={problem.id} />}
    </Section>
  );
}
