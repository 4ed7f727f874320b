import type { ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { OwnWords } from '@/components/problem/board/own-words';
import { primaryName, reviewerLabel, stanceOf } from '@/components/problem/board/participants';
import { ReviewerWords } from '@/components/problem/board/statement';
import { StanceBadge } from '@/components/problem/badges';
import { Quotes } from '@/components/problem/quotes';
import type { Point } from '@/components/problem/types';
import { listed } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { CardBody, type CardProps } from './card-parts';
import { ChoiceRow } from './choice-row';
import type { Settled } from './settled';
import { Side, SidesOfOne } from './sides';

export function ConfirmCard({ problem, card, onSettled }: CardProps<'confirm'>): ReactNode {
  const { board } = useTRPCClient();
  const problemId = problem.id;
  const adopted = problem.board.filter(({ key }) => card.adopted.includes(key));
  const withdrawn = problem.board.flatMap((point) =>
    point.disagreements
      .filter(({ id }) => card.withdrawn.includes(id))
      .map((each) => ({ ...each, point })),
  );
  const points = [...new Set([...adopted, ...withdrawn.map(({ point }) => point)])];

  async function confirm(): Promise<Settled> {
    const { undo } = await board.confirm.mutate({
      problemId,
      adopted: adopted.map(({ key, position }) => ({ key, words: position })),
      withdrawn: card.withdrawn,
      seen: { revision: card.revision },
    });
    const message = `${listed(points.map(({ key }) => key))}: confirmed`;
    return { message, undo: () => board.undo.mutate({ problemId, ...undo }) };
  }

  const choices = problem.takes.includes('point.ruled') && (
    <ChoiceRow
      label="Confirm"
      choices={[
        {
          label: adopted.length + withdrawn.length > 1 ? 'Confirm all' : 'Confirm',
          isAdvised: true,
          act: confirm,
        },
      ]}
      revision={card.revision}
      onSettled={onSettled}
    />
  );

  return (
    <CardBody choices={choices}>
      <ul className="divide-y *:py-3 *:first:pt-0 *:last:pb-0">
        {adopted.map((point) => (
          <Item key={point.key} point={point} why={`${primaryName(problem)} adopted it`}>
            <SidesOfOne problem={problem} point={point} />
          </Item>
        ))}
        {withdrawn.map(({ id, point, reviewer, argument, objection }) => {
          const name = reviewerLabel(problem, reviewer);
          const latest = stanceOf(point, reviewer);
          return (
            <Item key={id} point={point} why={`${name} has since agreed`}>
              <div className="grid grid-cols-1 gap-x-6 gap-y-4 @2xl:grid-cols-2">
                <Side name={`${name} objected`}>
                  <OwnWords text={argument} />
                  <Quotes quotes={objection?.quotes ?? []} />
                </Side>
                <Side
                  name="Its latest word"
                  beside={latest && <StanceBadge stance={latest.stance} />}
                >
                  <ReviewerWords {...{ problem, point, reviewer }} />
                </Side>
              </div>
            </Item>
          );
        })}
      </ul>
      <p className="text-muted">To decide one otherwise, use Rule in its row on Decisions.</p>
    </CardBody>
  );
}

interface ItemProps {
  point: Point;
  why: string;
  children: ReactNode;
}

function Item({ point, why, children }: ItemProps): ReactNode {
  return (
    <li className="space-y-2">
      <p className="line-clamp-2 font-medium">
        <span className="text-faint mr-0.5 font-mono text-xs">{point.key}</span>{' '}
        <InlineCode text={point.topic} />
      </p>
      <p className="text-muted text-xs">{why}</p>
      {children}
    </li>
  );
}
