import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { Menu, type MenuItem } from './menu';

interface SplitButtonProps extends ButtonProps {
  /** The accessible name of the half that opens the menu. */
  menuLabel: string;
  items: readonly MenuItem[];
}

/** An action, with a menu of other ways to do it. */
export function SplitButton({ menuLabel, items, ...button }: SplitButtonProps): ReactNode {
  const { variant = 'secondary', size, disabled } = button;

  const trigger = (
    <Button
      variant={variant}
      size={size}
      disabled={disabled}
      icon={ChevronDown}
      aria-label={menuLabel}
      className={`rounded-l-none px-1 ${variant === 'secondary' ? '-ml-px' : 'ml-px'}`}
    />
  );

  return (
    <span className="inline-flex">
      <Button {...button} className="rounded-r-none" />
      <Menu trigger={trigger} items={items} />
    </span>
  );
}
