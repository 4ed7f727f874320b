/** Scrolls to the first match for `control` in a section and focuses it, or else to the section. */
export function reveal(section: HTMLElement | null, control: string): void {
  const target = section?.querySelector<HTMLElement>(control);

  (target ?? section)?.scrollIntoView({ block: target ? 'center' : 'start' });
  target?.focus({ preventScroll: true });
}
