import type { ReactNode } from 'react';
import { groupsOf, type Group } from '@/machines/group-by';
import { EvidenceMarks, ValueBadge, Writer } from './marks';
import type { LogState } from './types';

type Item = LogState['items'][number];

/** Each key's present values, with the entries that set them. */
export function KeyList({ items, label }: { items: Item[]; label: string }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y">
      {items.map((item, index) => (
        <li
          key={`${index} ${item.key}`}
          className="grid grid-cols-1 gap-x-4 gap-y-1 px-4 py-2.5 text-sm sm:grid-cols-[10rem_minmax(0,1fr)]"
        >
          <p className="wrap-anywhere">
            <bdi className="font-medium">{item.key}</bdi>
            {item.title && <bdi className="text-muted block text-xs">{item.title}</bdi>}
          </p>
          <div className="space-y-2">
            {groupsOf(item.values, ({ entry }) => entry.eventId).map((values) => (
              <Claim key={values[0].entry.eventId} values={values} />
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Claim({ values }: { values: Group<Item['values'][number]> }): ReactNode {
  const [{ entry }] = values;

  return (
    <div className="space-y-1">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <p className="flex min-w-0 flex-wrap gap-1.5">
          {values.map(({ field, value }) => (
            <ValueBadge key={field} field={field} value={value} />
          ))}
        </p>
        <Writer entry={entry} />
      </div>
      {entry.message && (
        <p className="wrap-anywhere">
          <bdi>
            {entry.message}
            {entry.shortened && '…'}
          </bdi>
        </p>
      )}
      <EvidenceMarks entry={entry} />
    </div>
  );
}
