/** Whether two texts differ in nothing but case, spacing and a closing full stop. */
export function sameWords(a: string, b: string): boolean {
  return normalised(a) === normalised(b);
}

/** The first of each group of items whose texts are the same words. */
export function distinctByWords<Item>(items: Item[], textOf: (item: Item) => string): Item[] {
  const texts = items.map((item) => normalised(textOf(item)));
  return items.filter((_, index) => texts.indexOf(texts[index] ?? '') === index);
}

export function normalised(text: string): string {
  // A single space is left alone: replacing each by itself would be most of the work.
  return text
    .normalize('NFKC')
    .replaceAll(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .replace(/\.$/, '')
    .toLowerCase();
}

type Proposal = Record<'title' | 'description', string>;

/** Whether two proposals are the same text, apart from line endings and outer space. */
export function sameProposal(a: Proposal, b: Proposal): boolean {
  const tidy = (text: string): string => text.replaceAll('\r\n', '\n').trim();
  return tidy(a.title) === tidy(b.title) && tidy(a.description) === tidy(b.description);
}
