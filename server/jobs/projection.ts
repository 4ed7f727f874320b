import { jobChart, jobTags } from '@/machines/job/chart';
import { eventTypesIn, subjectOf, type LoggedEvent } from '@/server/store/event';
import type { Job } from '@/server/store/generated/client';
import { on, type Projection, type StateOf } from '@/server/store/projection';
import type { Changes, Rows } from '@/server/store/rows';
import * as events from './events';

export const jobsProjection: Projection = {
  stream: 'job',
  events: eventTypesIn(events),
  charts: [jobChart],

  projectors: [
    on(events.jobQueued, async (db, event, stateOf) => {
      const { kind, reviewer, problems } = event.data;
      const jobUid = subjectOf(event);
      const { value: state, context } = await stateOf(jobChart);
      const keyless = context.request?.keyless ?? true;

      await db.job.createMany({
        data: { uid: jobUid, kind, reviewer, state, keyless, queuedAt: event.at },
      });
      await db.jobProblem.createMany({
        data: [...new Set(problems)].map((problemUid, position) => ({
          jobUid,
          problemUid,
          position,
        })),
      });
    }),

    on(events.jobStarted, (db, event, stateOf) =>
      advance(db, event, stateOf, { startedAt: event.at }),
    ),
    on(events.jobCancelRequested, (db, event, stateOf) => advance(db, event, stateOf, {})),
    on(events.jobSucceeded, (db, event, stateOf) =>
      advance(db, event, stateOf, { outcome: event.texts.outcome || null }),
    ),
    on(events.jobStopped, (db, event, stateOf) =>
      advance(db, event, stateOf, { errorCode: event.data.code, ...event.texts }),
    ),
    on(events.jobInterrupted, (db, event, stateOf) =>
      advance(db, event, stateOf, { errorCode: 'agent_failed', ...event.texts }),
    ),

    on(events.runStarted, async (db, event, stateOf) => {
      const { request } = (await stateOf(jobChart)).context;

      await db.run.createMany({
        data: {
          ...event.data,
          jobUid: subjectOf(event),
          keyless: request?.keyless ?? true,
          sharedBy: request?.problems || 1,
          depth: event.depth,
          startedAt: event.at,
        },
      });
    }),

    on(events.runNoted, (db, event) =>
      db.run.updateMany({
        where: { uid: event.data.uid, jobUid: subjectOf(event) },
        data: { notices: event.texts.notices },
      }),
    ),

    on(events.runEnded, (db, event) => {
      const { uid, usage, ...ending } = event.data;
      const { cause, fix, denials, changedFiles } = event.texts;
      const { models, ...amounts } = usage ?? { models: null };

      return db.run.updateMany({
        where: { uid, jobUid: subjectOf(event) },
        data: {
          ...ending,
          ...amounts,
          reportedModels: models && JSON.stringify(models),
          endedAt: event.at,
          endEventId: event.id,
          cause,
          fix,
          denials,
          changedFiles,
        },
      });
    }),
  ],

  async clear(db, jobUid) {
    await db.run.deleteMany({ where: { jobUid } });
    await db.jobProblem.deleteMany({ where: { jobUid } });
    await db.job.deleteMany({ where: { uid: jobUid } });
  },
};

async function advance(
  db: Rows,
  event: LoggedEvent<unknown, never>,
  stateOf: StateOf,
  changes: Changes<Job>,
): Promise<void> {
  const { value: state } = await stateOf(jobChart);
  await db.job.update({
    where: { uid: subjectOf(event) },
    data: { ...changes, state, endedAt: jobTags.has(state, 'ended') ? event.at : null },
  });
}
