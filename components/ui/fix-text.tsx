import type { ReactNode } from 'react';
import { CopyButton } from './copy-button';

/** A sentence whose backticked parts are shown as code, each with a copy button. */
export function FixText({ text }: { text: string }): ReactNode {
  // Splitting on a captured group leaves the captures at the odd places.
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 0 ? part : <CopyableCode key={index} text={part} />));
}

export function CopyableCode({ text }: { text: string }): ReactNode {
  return (
    <>
      <code className="inline-code">{text}</code>
      <CopyButton
        iconOnly
        text={text}
        label={`Copy ${text}`}
        className="-my-1 size-6 align-middle"
      />
    </>
  );
}
