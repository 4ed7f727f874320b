import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react';
import { cn } from './cn';

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only, where the surroundings already say it. */
  hideLabel?: boolean;
  optional?: boolean;
  hint?: ReactNode;
  error?: string;
  /** Quiet text opposite the hint. */
  status?: ReactNode;
  className?: string;
  /** One `Input`, `Textarea` or `Select`, which takes its name and description from the field. */
  children: ReactNode;
}

type ControlProps = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>;

const ControlContext = createContext<ControlProps>({});

export const controlClasses = cn(
  'border-line-control bg-canvas text-fg block w-full rounded-md border px-2.5 text-base max-sm:text-lg',
  'placeholder:text-faint aria-invalid:border-danger disabled:opacity-60 focus-visible:-outline-offset-1',
);

export function useFieldControl(): ControlProps {
  return use(ControlContext);
}

export function Field({
  label,
  hideLabel,
  optional,
  hint,
  error,
  status,
  className,
  children,
}: FieldProps): ReactNode {
  const id = useId();
  const notesId = `${id}-notes`;
  const control = { id, 'aria-describedby': notesId, 'aria-invalid': Boolean(error) };

  return (
    <div className={cn('min-w-0', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'mb-1.5 block text-sm font-medium'}>
        {label}
        {optional && <span className="text-faint font-normal"> (optional)</span>}
      </label>
      <ControlContext value={control}>{children}</ControlContext>
      <div id={notesId} className="text-faint flex flex-wrap items-baseline gap-x-3 text-xs *:mt-1">
        {error && (
          <p role="alert" className="text-danger">
            {error}
          </p>
        )}
        {hint && !error && <p>{hint}</p>}
        {status && <div className="ml-auto">{status}</div>}
      </div>
    </div>
  );
}
