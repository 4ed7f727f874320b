import { Fragment, type ReactNode } from 'react';

/** A key or a combination, as in `Esc` or `Mod+Enter`. `Mod` is ⌘ on a Mac and Ctrl elsewhere. */
export function Kbd({ keys }: { keys: string }): ReactNode {
  const modifier = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

  return keys.split('+').map((key, index) => (
    <Fragment key={key}>
      {index > 0 && ' '}
      <kbd className="border-line-strong bg-subtle text-muted inline-block min-w-4.5 rounded-sm border px-1 text-center font-sans text-[11px]/4">
        {key === 'Mod' ? modifier : key}
      </kbd>
    </Fragment>
  ));
}
