import { useState } from 'react';

/**
 * An `onCloseAutoFocus` handler that refocuses whatever had the focus when the caller mounted.
 * If the dialog's action removed that element, the main area takes the focus.
 */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(() => document.activeElement);

  return (event) => {
    event.preventDefault();

    const stillThere = opener instanceof HTMLElement && opener.isConnected;
    const target = stillThere ? opener : document.querySelector('main');
    target?.focus({ preventScroll: true });
  };
}
