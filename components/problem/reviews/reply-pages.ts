const PAGE_LINES = 500;
const PAGE_CHARACTERS = 50_000;

export interface ReplyPage {
  /** Counted from 1. A line too long for one page goes on at the top of the next. */
  firstLine: number;
  lines: string[];
}

/** Cuts a reply into pages that a browser lays out at once. Nearly every reply is one page. */
export function pagesOf(body: string): ReplyPage[] {
  let page: ReplyPage = { firstLine: 1, lines: [] };
  let characters = 0;
  const pages = [page];

  body.split(/\r\n?|\n/).forEach((line, index) => {
    for (let start = 0; start === 0 || start < line.length; start += PAGE_CHARACTERS) {
      const piece = line.slice(start, start + PAGE_CHARACTERS);

      if (page.lines.length === PAGE_LINES || characters + piece.length > PAGE_CHARACTERS) {
        page = { firstLine: index + 1, lines: [] };
        characters = 0;
        pages.push(page);
      }
      page.lines.push(piece);
      characters += piece.length;
    }
  });
  return pages;
}

/** The index of the page on which a line starts. */
export function pageOfLine(pages: ReplyPage[], line: number): number {
  const index = pages.findIndex(({ firstLine, lines }) => line < firstLine + lines.length);
  return Math.max(index, 0);
}
