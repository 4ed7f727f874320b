import { earlierCycleEvents, ownEventData } from '@/machines/cycle/events';
import { eventsOfChart } from '@/server/store/event';

const cycleEvent = eventsOfChart(ownEventData, earlierCycleEvents);

export const cycleStarted = cycleEvent('cycle.started');
export const cycleProposed = cycleEvent('cycle.proposed');
export const cycleReviewed = cycleEvent('cycle.reviewed');
export const cycleAnalysed = cycleEvent('cycle.analysed');
export const cycleHalted = cycleEvent('cycle.halted');
export const cycleResumed = cycleEvent('cycle.resumed');
export const cycleReleased = cycleEvent('cycle.released');
export const cyclePaused = cycleEvent('cycle.paused');
