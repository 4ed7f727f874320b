import type { ReactNode } from 'react';
import { CardBody, type CardProps } from './card-parts';
import { PointChoices } from './point-choices';
import { Sides } from './sides';

export function PointCard({ problem, card, onSettled }: CardProps<'point'>): ReactNode {
  const point = problem.board.find(({ key }) => key === card.key);
  if (!point) return null;

  return (
    <CardBody choices={<PointChoices {...{ problem, point, onSettled }} />}>
      <Sides problem={problem} point={point} />
    </CardBody>
  );
}
