import { createContext, use, type ReactNode } from 'react';

export const ShowLineContext = createContext<(line: number) => void>(() => undefined);

/** Marks a line of the reply beside the receipt. */
export function LineLink({ line }: { line: number }): ReactNode {
  const showLine = use(ShowLineContext);

  return (
    <button
      type="button"
      className="link min-h-6 text-xs whitespace-nowrap"
      onClick={() => showLine(line)}
    >
      line {line}
    </button>
  );
}
