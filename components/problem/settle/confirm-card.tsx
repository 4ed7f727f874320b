import type { ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { primaryName, reviewerLabel, stanceOf } from '@/components/problem/board/participants';
import { OwnWords } from '@/components/problem/board/own-words';
import type { Point } from '@/components/problem/types';
import { listed } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { CardBody, type CardProps } from './card-parts';
import { ChoiceRow } from './choice-row';
import type { Settled } from './settled';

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
      revision={points.map(({ revision }) => revision).join()}
      onSettled={onSettled}
    />
  );

  return (
    <CardBody choices={choices}>
      <ul className="divide-y *:py-3 *:first:pt-0 *:last:pb-0">
        {adopted.map((point) => (
          <Item
            key={point.key}
            point={point}
            said={point.history
              .filter((entry) => entry.kind === 'raised')
              .map(({ reviewer, text }) => [`${reviewerLabel(problem, reviewer)} raised`, text])}
            now={[`${primaryName(problem)} adopted it`, point.position]}
          />
        ))}
        {withdrawn.map(({ id, point, reviewer, argument }) => (
          <Item
            key={id}
            point={point}
            said={[[`${reviewerLabel(problem, reviewer)} objected`, argument]]}
            now={['It has since agreed', stanceOf(point, reviewer)?.reason ?? '']}
          />
        ))}
      </ul>
      <p className="text-muted">To decide one otherwise, use Rule in its row on Decisions.</p>
    </CardBody>
  );
}

type Said = [who: string, words: string];

function Item({ point, said, now }: { point: Point; said: Said[]; now: Said }): ReactNode {
  return (
    <li className="grid grid-cols-1 gap-x-6 gap-y-2 @2xl:grid-cols-2">
      <p className="col-span-full line-clamp-2 font-medium">
        <span className="text-faint mr-0.5 font-mono text-xs">{point.key}</span>{' '}
        <InlineCode text={point.topic} />
      </p>
      {[...said, now].map(([who, words], index) => (
        <div key={index} className="min-w-0 space-y-1">
          <p className="text-muted text-xs">{who}</p>
          <OwnWords text={words} />
        </div>
      ))}
    </li>
  );
}
