import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Origin } from '@/components/problem/activity/origin';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { IconButton } from '@/components/ui/icon-button';
import { asTitle, type ChartName } from '@/machines/inspect/wording';
import type { TimelineStep } from './types';

interface TimelineProps {
  steps: TimelineStep[];
  index: number;
  /** The chart whose changes of state are marked. */
  chart: ChartName;
  onChange: (index: number) => void;
}

export function Timeline({ steps, index, chart, onChange }: TimelineProps): ReactNode {
  const step = steps[index];
  if (!step) return null;

  const last = steps.length - 1;
  const position = `Event ${index + 1} of ${steps.length}`;
  const states = `Problem: ${asTitle(step.problem)}. Round: ${asTitle(step.round)}.`;

  return (
    <div
      role="group"
      aria-label="Timeline"
      className="bg-subtle top-0 z-10 space-y-1 rounded-t-[7px] border-b px-4 py-2.5 md:sticky"
    >
      <div className="flex items-center gap-1">
        <IconButton
          size="sm"
          icon={ChevronLeft}
          label="Previous event"
          className="-ml-2"
          onClick={() => onChange(Math.max(index - 1, 0))}
        />
        <div className="relative flex min-w-0 flex-1">
          <input
            type="range"
            aria-label="Event"
            aria-valuetext={`${position}: ${step.summary}, by ${step.actor}. ${states}`}
            min={0}
            max={last}
            value={index}
            onChange={(event) => onChange(event.target.valueAsNumber)}
            className="accent-accent-solid h-7 w-full cursor-pointer"
          />
          <Marks steps={steps} chart={chart} />
        </div>
        <IconButton
          size="sm"
          icon={ChevronRight}
          label="Next event"
          onClick={() => onChange(Math.min(index + 1, last))}
        />
        <Button size="sm" onClick={() => onChange(last)}>
          Now
        </Button>
      </div>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-0.5 text-sm">
        <p aria-live="polite" className="min-w-0 grow max-md:basis-full">
          <span className="text-faint tabular-nums">{position}</span>{' '}
          <span className={cn('ml-1 font-medium', step.failed && 'text-danger')}>
            {step.summary}
          </span>
        </p>
        <Origin {...step} />
      </div>
    </div>
  );
}

/** Inset by half the slider's thumb, so that each mark is under the thumb at its event. */
function Marks({ steps, chart }: Pick<TimelineProps, 'steps' | 'chart'>): ReactNode {
  return (
    <div aria-hidden className="pointer-events-none absolute inset-x-2 bottom-0 h-1">
      {steps.map(
        (step, index) =>
          index > 0 &&
          (step.failed || step[chart] !== steps[index - 1]?.[chart]) && (
            <span
              key={step.eventId}
              style={{ left: `${(100 * index) / (steps.length - 1)}%` }}
              className={cn(
                'absolute h-full',
                step.failed ? 'bg-danger w-0.5' : 'bg-line-control w-px',
              )}
            />
          ),
      )}
    </div>
  );
}
