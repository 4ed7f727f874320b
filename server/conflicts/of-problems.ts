import { eventsTakenIn } from '@/machines/problem/chart';
import { loadDossier } from '@/server/debate/dossier';
import { requireNoJobOn } from '@/server/jobs/queries';
import { labelOfRecord } from '@/server/memory/find';
import { keepingSuccession } from '@/server/memory/succession';
import { markSuperseded } from '@/server/memory/write';
import { streamOfProblem } from '@/server/problems/find';
import { deleteProblem, restoreAround } from '@/server/problems/tree';
import { fromJson } from '@/server/store/db';
import type { Conflict as Row, DecisionRecord, Problem } from '@/server/store/generated/client';
import { FOLD_ORDER, toLoggedEvent } from '@/server/store/log';
import { typeOf, type Projection } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { describeEvent } from '@/server/views/describe-event';
import { reinstateOver } from './across-streams';
import { labelledWords, subjectOfProblem, WORK_STAYS, type Conflict, type Side } from './conflict';
import type { Found } from './find';
import { byField } from './rival-edits';
import {
  dropping,
  keeping,
  preferring,
  recordSettlement,
  redo,
  type Settlement,
} from './settlement';
import { EXISTENCE, isApproval, isSending, slotOf, type ProblemEvent } from './slots';
import { Story } from './story';
import { aboutOf, sayingOf } from './wording';

/** Long, and no part of what an act says. */
const UNREAD_TEXTS = ['prompt', 'output', 'handoff', 'diff', 'receipt', 'analysis', 'quotes'];

type Keep = Pick<Side, 'keep' | 'givesUp'>;

export async function conflictsOfProblem(
  db: Rows,
  projections: Projection[],
  problem: Problem,
  rows: Row[],
): Promise<Conflict[]> {
  const { story, arrived } = await storyOf(db, problem);
  const dossier = await loadDossier(db, problem.number);
  const successors = await successorsIn(db, story);
  const parents = await parentsIn(db, story);
  const builtWork =
    (await db.sending.count({
      where: { problemUid: problem.uid, outcome: 'sent', reverted: false },
    })) > 0;
  const mayEdit = eventsTakenIn(dossier.state.value).includes('problem.edited');
  // Settling the others may bring back what is lost.
  const rivals = rows.filter(({ kind }) => kind === 'rivals');

  return (rivals.length > 0 ? rivals : rows).map((row) => {
    const events = fromJson<string[]>(row.sides).flatMap((id) => story.named(id) ?? []);
    const found: Found = { slot: row.slot, kind: row.kind as Found['kind'], sides: events };
    const settling = (settlement: Settlement, then?: Side['keep']): Keep => ({
      givesUp: settlement.dropped
        .filter((each) => !events.includes(each) && (slotOf(each) !== row.slot || isSending(each)))
        .map((each) => describeEvent(each.type, each.data)),
      async keep(tx) {
        await requireNoJobOn(tx.db, problem.uid);
        await recordSettlement(tx, problem, settlement);
        await then?.(tx);
      },
    });

    function keepOf(event: ProblemEvent): Keep {
      const [first = event] = events;
      const eventType = typeOf(projections, event.type);
      const problemId = problem.number;

      if (found.kind === 'lostApproval' || !eventType) return { givesUp: [], keep: null };
      if (found.kind === 'lost') {
        const again = { ...event, texts: story.textsOf(event) };
        const successor = successors.get(event.data.successor ?? '');
        return settling(dropping(story, event), async (tx) => {
          if (successor) await reinstateOver(tx, successor, problem);
          await redo(tx, problem, eventType, again);
        });
      }
      const isRival = (each: ProblemEvent): boolean =>
        each === event || (slotOf(each) === slotOf(event) && story.areSideBySide(each, event));
      if (events.every(isRival) && row.slot !== EXISTENCE) return settling(keeping(story, event));
      if (row.slot !== EXISTENCE) {
        const [other = event] = events.filter((each) => each !== event);
        const { successor } = other.data;
        return settling(preferring(story, event, other), (tx) => outlive(tx, problem, successor));
      }
      if (event === first)
        return { givesUp: [], keep: (tx) => keepingSuccession(tx, deleteProblem, { problemId }) };
      return settling(dropping(story, first), (tx: Transaction) =>
        keepingSuccession(tx, restoreAround, problem),
      );
    }

    const sides = events.map((event): Side => {
      const made = { at: event.at, arrived: arrived.has(event.id) };
      const { did, words } = sayingOf(dossier, story, event, found);
      const successor = successors.get(event.data.successor ?? '');
      const more = labelledWords({
        [`By ${successor && labelOfRecord(successor)}`]: successor?.text,
        Under: parents.get(event.data.parent ?? ''),
        Mind: builtWork && event.type === 'problem.deleted' ? WORK_STAYS : undefined,
      });
      return { did, words: [...words, ...more], made, ...keepOf(event) };
    });
    const asItIs =
      found.kind === 'rivals'
        ? []
        : events.map((lost): Side => {
            const did = isApproval(lost)
              ? 'Go on without that approval'
              : 'Leave things as they are now';
            return { did, words: [], made: null, ...settling(dropping(story, lost)) };
          });

    return {
      identity: [row.stream, row.slot, row.sides],
      about: aboutOf(dossier, found),
      subjects: [subjectOfProblem(problem)],
      sides: [...byField({ story, problemId: problem.number, mayEdit }, events, sides), ...asItIs],
    };
  });
}

/** A decision that is kept over its successor takes that one's place in turn. */
async function outlive(tx: Transaction, problem: Problem, uid = ''): Promise<void> {
  const successor = await tx.rows.decisionRecord.findUnique({ where: { uid } });
  if (successor?.status === 'active') await markSuperseded(tx, successor, problem);
}

async function successorsIn(db: Rows, story: Story): Promise<Map<string, DecisionRecord>> {
  const uids = story.acts.flatMap(({ data }) => data.successor ?? []);
  const records = await db.decisionRecord.findMany({ where: { uid: { in: uids } } });
  return new Map(records.map((record) => [record.uid, record]));
}

async function parentsIn(db: Rows, story: Story): Promise<Map<string, string>> {
  const uids = story.acts.flatMap(({ data }) => data.parent ?? []);
  const problems = await db.problem.findMany({ where: { uid: { in: uids } } });
  return new Map(problems.map(({ uid, number, title }) => [uid, `#${number} ${title}`]));
}

async function storyOf(
  db: Rows,
  problem: Problem,
): Promise<{ story: Story; arrived: Set<string> }> {
  const where = { stream: streamOfProblem(problem) };
  const rows = await db.event.findMany({ where, orderBy: FOLD_ORDER });
  const texts = new Map<string, Record<string, string>>();
  for (const { id: eventId } of rows) {
    const own = await db.text.findMany({ where: { eventId, name: { notIn: UNREAD_TEXTS } } });
    texts.set(eventId, Object.fromEntries(own.map(({ name, body }) => [name, body])));
  }

  return {
    story: new Story({ events: rows.map(toLoggedEvent), textsOf: ({ id }) => texts.get(id) ?? {} }),
    arrived: new Set(rows.filter((row) => row.arrived).map(({ id }) => id)),
  };
}
