import { CircleCheck } from 'lucide-react';
import { lazy, useEffect, useRef, type ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { Deferred } from '@/components/ui/deferred';
import { reveal } from '@/components/ui/reveal';
import { NEXT_STEP_LABELS } from '@/machines/step-labels';
import { NEXT_STEP_ID, useRequestedAction } from '../actions';
import { DUE_LABEL } from '../labels';
import type { Problem } from '../types';
import { debateJobs } from './debate-jobs';
import { MainAction } from './main-action';
import { OtherWays } from './other-ways';
import { reasonFor } from './reasons';

const Conflicts = lazy(() => import('@/components/conflicts/conflicts'));
const Notices = lazy(() => import('./notices'));
const WaitingAgentNotice = lazy(() => import('../plan/waiting-agent-notice'));
const SuccessionNotices = lazy(() => import('../memory/succession-notices'));

/** The one thing to do next, or the work that is under way, and whatever has gone wrong. */
export function NextStepPanel({ problem }: { problem: Problem }): ReactNode {
  const region = useRef<HTMLElement>(null);
  const jobs = debateJobs(problem);
  const showing = jobs.length > 0 ? 'jobs' : problem.nextStep;
  const shown = useRef(showing);
  const { revisits, revisitedIn, displaced } = problem.memory;
  const isSuperseded = problem.state === 'superseded';

  useRequestedAction('go', () => reveal(region.current, '[data-go]'));

  // Doing a step removes its control. The keyboard then goes on from here, not from the page's top.
  useEffect(() => {
    const focusWasLost = shown.current !== showing && document.activeElement === document.body;
    if (focusWasLost) region.current?.focus({ preventScroll: true });
    shown.current = showing;
  }, [showing]);

  return (
    <section
      ref={region}
      id={NEXT_STEP_ID}
      aria-label="Next step"
      tabIndex={-1}
      className="space-y-2 outline-none"
    >
      {(revisits || revisitedIn || isSuperseded || displaced.length > 0) && (
        <Deferred>
          <SuccessionNotices problem={problem} />
        </Deferred>
      )}
      {problem.contested && (
        <Deferred>
          <Conflicts problemId={problem.id} />
        </Deferred>
      )}
      {problem.analysis?.plan && (
        <Deferred>
          <WaitingAgentNotice problem={problem} />
        </Deferred>
      )}
      {jobs.length === 0 && !isSuperseded && problem.nextStep !== 'reconcile' && (
        <Step problem={problem} />
      )}
      <Deferred>
        <Notices problem={problem} />
      </Deferred>
    </section>
  );
}

function Step({ problem }: { problem: Problem }): ReactNode {
  const finished = problem.nextStep === 'none';
  const { isDue } = problem.memory;

  return (
    <Callout
      tone={finished && !isDue ? 'neutral' : 'accent'}
      icon={finished && !isDue ? CircleCheck : undefined}
      title={<h2 aria-live="polite">{isDue ? DUE_LABEL : NEXT_STEP_LABELS[problem.nextStep]}</h2>}
      actions={!finished && <MainAction key={problem.nextStep} problem={problem} />}
    >
      <div className="space-y-0.5">
        <p>{reasonFor(problem)}</p>
        <OtherWays problem={problem} />
      </div>
    </Callout>
  );
}
