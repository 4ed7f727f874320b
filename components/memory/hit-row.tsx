import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { StateBadge } from '@/components/problem/badges';
import { InlineCode } from '@/components/ui/inline-code';
import { shownState } from '@/machines/problem/shown-state';
import { CurrentDecision } from './current-decision';
import { hitHref } from './hit-href';
import { passageLabel } from './labels';
import { Marked, MarkedTitle, plain } from './marked';
import { RecordFacts, Row } from './record-row';
import { Standing } from './standing';
import type { Hit } from './types';

export function HitRow({ hit }: { hit: Hit }): ReactNode {
  const { label, title, markedTitle, problem, record, current, passages, governs } = hit;

  return (
    <Row
      href={hitHref(hit)}
      title={<MarkedTitle snippet={markedTitle} />}
      badges={
        record ? (
          <Standing record={record} />
        ) : (
          problem && <StateBadge state={shownState(problem)} />
        )
      }
      facts={record ? <RecordFacts record={record} /> : label}
    >
      {record?.problemId && (
        <p className="text-muted">
          <span className="text-faint">Decided: </span>
          <InlineCode text={record.text} />
        </p>
      )}
      {governs && (
        <p className="text-muted wrap-anywhere">
          <span className="text-faint">Governs: </span>
          {governs}
        </p>
      )}
      {passages
        .filter(({ snippet }) => plain(snippet) !== title)
        .map((passage, index) => (
          <p key={index} className="text-muted">
            {passageLabel(passage) && <span className="text-faint">{passageLabel(passage)}: </span>}
            <Marked snippet={passage.snippet} />
          </p>
        ))}
      {current && (
        <div className="flex gap-1.5 py-1">
          <CornerDownRight aria-hidden className="text-faint mt-0.5 size-3.5" />
          <CurrentDecision record={current} />
        </div>
      )}
    </Row>
  );
}
