import { useEffect, useEffectEvent, useState, type RefObject } from 'react';

/** Longer than a double click or a pause in typing, and shorter than anyone needs to read a card. */
const UNREAD_MS = 500;

export function isField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('input, textarea, select');
}

/**
 * Lets a key press the control with that `aria-keyshortcuts`, while the focus is on the row's card.
 * Returns false for a moment after the card appears or changes, and while typing runs on into it.
 */
export function useChoiceKeys(row: RefObject<HTMLElement | null>, revision: string): boolean {
  const [strayKeys, setStrayKeys] = useState(0);
  const [readyFor, setReadyFor] = useState<string | null>(null);
  const shown = `${strayKeys} ${revision}`;
  const isReady = readyFor === shown;

  useEffect(() => {
    const isOnCard = row.current?.closest('[data-card]');
    const timer = setTimeout(() => setReadyFor(shown), isOnCard ? UNREAD_MS : 0);
    return () => clearTimeout(timer);
  }, [row, shown]);

  const onKeyDown = useEffectEvent((event: KeyboardEvent, card: HTMLElement) => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    if (key.length > 1 || repeat || ctrlKey || metaKey || altKey || isField(target)) return;

    const control = [...card.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')].find(
      (each) => each.getAttribute('aria-keyshortcuts') === key,
    );
    // The space bar presses the button that has the focus.
    if (key === ' ' && target !== card) return;
    if (!control || !isReady) return setStrayKeys(strayKeys + 1);

    event.preventDefault();
    control.focus({ preventScroll: true });
    if (control.ariaHasPopup)
      control.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    else control.click();
  });

  useEffect(() => {
    const card = row.current?.closest<HTMLElement>('[data-card]');
    if (!card) return;
    const listener = (event: KeyboardEvent): void => onKeyDown(event, card);
    card.addEventListener('keydown', listener);
    return () => card.removeEventListener('keydown', listener);
  }, [row]);

  return isReady;
}
