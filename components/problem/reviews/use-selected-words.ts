import { useEffect, useEffectEvent, type RefObject } from 'react';

/** Reports the words selected among a box's `[data-line]` elements, and the line on which they start. */
export function useSelectedWords(
  box: RefObject<HTMLElement | null>,
  onSelect: (words: string, line: number) => void,
): void {
  const report = useEffectEvent(onSelect);

  useEffect(() => {
    function read(): void {
      const selection = document.getSelection();
      if (!selection || selection.isCollapsed || !box.current?.contains(selection.anchorNode))
        return;

      const range = selection.getRangeAt(0);
      const pieces = [...box.current.querySelectorAll<HTMLElement>('[data-line]')]
        .filter((element) => range.intersectsNode(element))
        .map((element) => ({ line: Number(element.dataset.line), text: partIn(range, element) }))
        .filter(({ text }) => text.trim() !== '');

      // Blank lines are put back, so that the words span as many lines as they do in the reply.
      const words = pieces
        .map(
          ({ line, text }, index) => '\n'.repeat(line - (pieces[index - 1]?.line ?? line)) + text,
        )
        .join('');
      if (pieces[0]) report(words, pieces[0].line);
    }

    document.addEventListener('selectionchange', read);
    return () => document.removeEventListener('selectionchange', read);
  }, [box]);
}

function partIn(range: Range, element: HTMLElement): string {
  const part = document.createRange();
  part.selectNodeContents(element);

  if (element.contains(range.startContainer))
    part.setStart(range.startContainer, range.startOffset);
  if (element.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  return part.toString();
}
