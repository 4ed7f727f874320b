/** Someone's words under their label, or with no `text` a line of the brief's own. */
export interface Passage {
  label: string;
  text?: string;
}

export interface BriefSection {
  heading: string;
  passages: Passage[];
}

const FENCE = /^(`{4,})text$/;

/**
 * Undoes `section`, `labelled` and `fenced` of server/prompts/text.ts. What is rendered comes from
 * the brief's own bytes, so it cannot differ from what is approved, now or after a later edit.
 */
export function sectionsOf(brief: string): BriefSection[] {
  const sections: BriefSection[] = [];
  const lines = brief.split('\n');

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const passages = sections.at(-1)?.passages ?? [];
    const fence = FENCE.exec(line)?.[1];

    if (fence) {
      const closing = lines.indexOf(fence, at + 1);
      const end = closing === -1 ? lines.length : closing;
      const label = lines[at - 1]?.endsWith(':') ? passages.pop()?.label.slice(0, -1) : '';
      passages.push({ label: label ?? '', text: lines.slice(at + 1, end).join('\n') });
      at = end;
    } else if (line.startsWith('## ')) sections.push({ heading: line.slice(3), passages: [] });
    else if (line) passages.push(passageIn(line));
  }
  return sections;
}

/** Within a JSON string a quotation mark is escaped, so the last `: "` is where one begins. */
function passageIn(line: string): Passage {
  const start = line.lastIndexOf(': "');
  if (start === -1) return { label: line };

  try {
    return { label: line.slice(0, start), text: JSON.parse(line.slice(start + 2)) as string };
  } catch {
    return { label: line };
  }
}
