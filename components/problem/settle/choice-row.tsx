import { useMutation } from '@tanstack/react-query';
import { ChevronDown, Ellipsis } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Kbd } from '@/components/ui/kbd';
import { Menu } from '@/components/ui/menu';
import type { OnSettled, Settled } from './settled';
import { useChoiceKeys } from './use-choice-keys';

export interface Act {
  label: string;
  act: () => Promise<Settled>;
}

export type Choice = { label: string; isAdvised?: boolean } & (
  | (Act & { /** It saves the field of the form around the row. */ saves?: { isEmpty: boolean } })
  | { options: Act[] }
  | { opensField: () => void }
);

interface ChoiceRowProps {
  label: string;
  choices: Choice[];
  /** The rare ones. */
  more?: Act[];
  /** Stands for what the choices are about. */
  revision?: string;
  onSettled: OnSettled;
  children?: ReactNode;
}

/** Each choice is one click, or its number while the focus is on the `data-card` around the row. */
export function ChoiceRow(props: ChoiceRowProps): ReactNode {
  const { label, choices, more = [], revision = '', onSettled, children } = props;
  const row = useRef<HTMLDivElement>(null);
  const isReady = useChoiceKeys(row, revision);
  const settle = useMutation({
    mutationFn: ({ act }: Act) => act(),
    onSuccess: (settled) => onSettled(settled),
  });

  const choose = (act: Act): void => void (settle.isPending || settle.mutate(act));
  const itemsOf = (acts: Act[]): { label: string; onSelect: () => void }[] =>
    acts.map((act) => ({ label: act.label, onSelect: () => choose(act) }));

  function controlFor(choice: Choice, index: number): ReactNode {
    const saves = 'saves' in choice ? choice.saves : undefined;
    const shortcut = saves || index > 8 ? undefined : String(index + 1);
    const pending = settle.isPending && settle.variables.label === choice.label;

    const button = (
      <Button
        key={choice.label}
        type={saves ? 'submit' : 'button'}
        variant={choice.isAdvised || saves?.isEmpty === false ? 'primary' : 'secondary'}
        disabled={saves?.isEmpty}
        pending={pending}
        aria-disabled={pending || (!isReady && !saves) || undefined}
        aria-keyshortcuts={shortcut}
        className="max-w-full"
        onClick={(event) => {
          event.preventDefault();
          if (!isReady && !saves) return;
          if ('act' in choice) choose(choice);
          if ('opensField' in choice) choice.opensField();
        }}
      >
        <span className="truncate">{choice.label}</span>
        {'options' in choice && <ChevronDown aria-hidden className="text-faint" />}
        {shortcut && (
          <span aria-hidden className="-mr-1 hidden @sm:in-data-card:inline-flex">
            <Kbd keys={shortcut} />
          </span>
        )}
      </Button>
    );
    if (!('options' in choice)) return button;
    return (
      <Menu key={choice.label} align="start" trigger={button} items={itemsOf(choice.options)} />
    );
  }

  return (
    <div
      ref={row}
      role="group"
      aria-label={label}
      className="@container flex flex-wrap items-start gap-2"
    >
      {choices.map(controlFor)}
      {more.length > 0 && (
        <Menu
          align="start"
          trigger={
            <Button variant="ghost" icon={Ellipsis} aria-label="More" className="w-8 px-0" />
          }
          items={itemsOf(more)}
        />
      )}
      {children}
    </div>
  );
}
