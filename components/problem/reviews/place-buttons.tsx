import type { ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { STANCE_LABELS } from '@/components/problem/labels';
import { ChoiceRow, type Choice } from '@/components/problem/settle/choice-row';
import type { OnSettled, Settled } from '@/components/problem/settle/settled';
import type { Point } from '@/components/problem/types';
import { listed } from '@/components/ui/format';
import type { Placing } from './types';

const OFFERED_STANCES = ['DISAGREE', 'PARTIAL', 'AGREE'] as const;

interface PlaceButtonsProps {
  /** With no `key`, a stance's button asks for its point. */
  placing: Omit<Placing, 'as'>;
  board: Point[];
  onSettled: OnSettled;
}

/** One press gives words their place: a stance, a new concern, or nothing. */
export function PlaceButtons({ placing, board, onSettled }: PlaceButtonsProps): ReactNode {
  const { reviews } = useTRPCClient();
  const { replyId, selection } = placing;

  const placeAs = (as: Placing['as'], key?: string) => async (): Promise<Settled> => {
    const { keys } = await reviews.place.mutate({ ...placing, as, key });
    const undo =
      'passage' in selection ? () => reviews.unplace.mutate({ replyId, ...selection }) : undefined;
    return { message: outcomeOf(as, keys), undo };
  };

  const stances = OFFERED_STANCES.map((stance): Choice => {
    const { label } = STANCE_LABELS[stance];
    if (placing.key !== undefined) return { label, act: placeAs(stance, placing.key) };
    return {
      label,
      options: board.map(({ key, topic }) => ({
        label: `On ${key} · ${topic}`,
        act: placeAs(stance, key),
      })),
    };
  });

  return (
    <ChoiceRow
      label="Place as"
      onSettled={onSettled}
      choices={[
        ...(board.length > 0 ? stances : []),
        { label: 'New concern', act: placeAs('concern') },
        { label: 'Nothing', act: placeAs('nothing') },
      ]}
    />
  );
}

function outcomeOf(as: Placing['as'], keys: string[]): string {
  if (as === 'nothing') return 'Placed as nothing';
  if (as === 'concern') return `Placed as a concern, ${listed(keys)}`;
  return `Placed as “${STANCE_LABELS[as].label}” on ${listed(keys)}`;
}
