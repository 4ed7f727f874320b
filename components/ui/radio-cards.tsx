import { useId, type ReactNode } from 'react';
import { cn } from './cn';
import { InlineCode } from './inline-code';

export interface RadioCard<Value> {
  value: Value;
  label: string;
  description?: ReactNode;
  /** A badge after the label. */
  meta?: ReactNode;
  disabled?: boolean;
}

interface RadioCardsProps<Value> {
  label: string;
  hideLabel?: boolean;
  options: readonly RadioCard<Value>[];
  value: Value | null;
  onChange: (value: Value) => void;
  /** Applied to the grid of cards, as in `sm:grid-cols-2`. */
  className?: string;
}

export function RadioCards<Value extends string | number>({
  label,
  hideLabel,
  options,
  value,
  onChange,
  className,
}: RadioCardsProps<Value>): ReactNode {
  const name = useId();

  return (
    <fieldset className="min-w-0">
      <legend className={hideLabel ? 'sr-only' : 'mb-1.5 text-sm font-medium'}>{label}</legend>
      <div className={cn('grid grid-cols-1 gap-2', className)}>
        {options.map((option) => (
          <label
            key={option.value}
            className="border-line-strong has-checked:border-accent has-checked:bg-accent-soft hover:bg-subtle flex cursor-pointer items-start gap-2.5 rounded-lg border px-3 py-2.5 text-sm has-disabled:pointer-events-none has-disabled:opacity-60"
          >
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange(option.value)}
              className="accent-accent-solid mt-0.5 size-4 shrink-0"
            />
            <span className="min-w-0">
              <span className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
                <span>
                  <InlineCode text={option.label} />
                </span>{' '}
                {option.meta}
              </span>
              {option.description && <span className="text-muted block">{option.description}</span>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
