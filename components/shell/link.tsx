import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { navigate } from './navigation';

interface LinkProps extends ComponentProps<'a'> {
  href: string;
}

/** A link within the workspace. It has no style; in running text, give it the class `link`. */
export function Link({ href, onClick, ...props }: LinkProps): ReactNode {
  function follow(event: MouseEvent<HTMLAnchorElement>): void {
    onClick?.(event);

    const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (opensElsewhere || event.defaultPrevented) return;

    event.preventDefault();
    navigate(href);
  }

  return <a href={href} onClick={follow} {...props} />;
}
