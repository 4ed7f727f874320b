import { useMutation } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { STANCE_LABELS } from '@/components/problem/labels';
import type { Point } from '@/components/problem/types';
import { Button, type ButtonProps } from '@/components/ui/button';
import { listed } from '@/components/ui/format';
import { Menu } from '@/components/ui/menu';
import { toastSuccess } from '@/components/ui/toast';
import type { Placing } from './types';

const OFFERED_STANCES = ['DISAGREE', 'PARTIAL', 'AGREE'] as const;

interface PlaceButtonsProps {
  /** With no `key`, a stance's button asks for its point. */
  placing: Omit<Placing, 'as'>;
  board: Point[];
  onPlaced: () => void;
}

/** One press gives words their place: a stance, a new concern, or nothing. */
export function PlaceButtons({ placing, board, onPlaced }: PlaceButtonsProps): ReactNode {
  const place = useMutation(
    useTRPC().reviews.place.mutationOptions({
      onSuccess({ keys }, { as }) {
        toastSuccess(outcomeOf(as, keys));
        onPlaced();
      },
    }),
  );

  function placeAs(as: Placing['as'], key?: string): void {
    if (!place.isPending) place.mutate({ ...placing, as, key });
  }

  const looks = (as: Placing['as']): ButtonProps => ({
    size: 'sm',
    pending: place.isPending && place.variables.as === as,
  });

  return (
    <div role="group" aria-label="Place as" className="flex flex-wrap gap-1.5">
      {OFFERED_STANCES.map((stance) => {
        const { label } = STANCE_LABELS[stance];
        const button = looks(stance);

        if (placing.key !== undefined) {
          return (
            <Button key={stance} {...button} onClick={() => placeAs(stance, placing.key)}>
              {label}
            </Button>
          );
        }

        return (
          board.length > 0 && (
            <Menu
              key={stance}
              align="start"
              trigger={
                <Button {...button}>
                  {label} <ChevronDown aria-hidden className="text-faint -mr-0.5" />
                </Button>
              }
              items={board.map(({ key, topic }) => ({
                label: `On ${key} · ${topic}`,
                onSelect: () => placeAs(stance, key),
              }))}
            />
          )
        );
      })}
      <div className="flex gap-1.5">
        <Button {...looks('concern')} onClick={() => placeAs('concern')}>
          New concern
        </Button>
        <Button {...looks('nothing')} onClick={() => placeAs('nothing')}>
          Nothing
        </Button>
      </div>
    </div>
  );
}

function outcomeOf(as: Placing['as'], keys: string[]): string {
  if (as === 'nothing') return 'Placed as nothing';
  if (as === 'concern') return `Placed as a concern, ${listed(keys)}`;
  return `Placed as “${STANCE_LABELS[as].label}” on ${listed(keys)}`;
}
