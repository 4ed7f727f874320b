import { Bot, Replace } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import Conflicts from '@/components/conflicts/conflicts';
import { problemHref } from '@/components/shell/navigation';
import { Callout } from '@/components/ui/callout';
import { InlineCode } from '@/components/ui/inline-code';
import { CurrentDecision } from './current-decision';
import type { RecordDetail } from './types';

export function RecordNotices({ record }: { record: RecordDetail }): ReactNode {
  const { voice, status, current, revisitedIn } = record;

  return (
    <>
      {record.contested && (
        <Conflicts about={(subjects) => subjects.some(({ label }) => label === record.label)} />
      )}
      {current && (
        <Callout tone="neutral" icon={Replace} title="This has been superseded">
          <CurrentDecision record={current} />
        </Callout>
      )}
      {status === 'undecided' && (
        <Callout tone="warning" title="This no longer stands">
          The problem has changed since you approved it.
        </Callout>
      )}
      {revisitedIn && (
        <Callout title="Being revisited">
          <p>
            Approving{' '}
            <Link href={problemHref(revisitedIn.problemId)} className="link">
              #{revisitedIn.problemId} <InlineCode text={revisitedIn.title} />
            </Link>{' '}
            will supersede this record.
          </p>
        </Callout>
      )}
      {voice === 'agent' && !current && !revisitedIn && (
        <Callout tone="warning" icon={Bot} title="An agent recorded this. You have not decided it.">
          Open it as a problem to have it debated, or supersede it with a decision of your own.
        </Callout>
      )}
    </>
  );
}
