import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { withInlineCode } from './inline-code';

interface CheckboxProps extends Omit<ComponentProps<'input'>, 'type' | 'onChange'> {
  label: ReactNode;
  hint?: ReactNode;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, onChange, className, ...props }: CheckboxProps): ReactNode {
  return (
    <label
      className={cn('flex items-start gap-2 py-0.5 text-sm has-disabled:opacity-60', className)}
    >
      <input
        type="checkbox"
        className="accent-accent-solid mt-0.5 size-4 shrink-0"
        onChange={(event) => onChange(event.target.checked)}
        {...props}
      />
      <span className="min-w-0">
        {withInlineCode(label)} {hint && <span className="text-faint block text-xs">{hint}</span>}
      </span>
    </label>
  );
}
