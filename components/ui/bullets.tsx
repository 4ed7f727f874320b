import type { ReactNode } from 'react';

export function Bullets({ items }: { items: string[] }): ReactNode {
  return (
    <ul className="marker:text-faint list-disc space-y-0.5 pl-5 whitespace-pre-wrap empty:hidden">
      {items.map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
}
