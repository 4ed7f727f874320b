import { createHash } from 'node:crypto';
import { TRPCError } from '@trpc/server';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LedgerError } from '@/server/errors';
import { analysedProblem, approveShown, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { fencedJson, SAMPLE_FINAL, samplePoint } from '@/server/testing/samples';
import { allTables } from '@/server/testing/tables';

const KEYS = ['K1', 'K2', 'K3'];
const REVIEWERS = ['ada', 'bob'];
const pick = (items, n) => items[n % items.length];
const problemId = 1;

const alternativeId = (view, n) => pick(view.alternatives, n)?.id ?? 99;
const disagreements = (view) => view.board.flatMap((point) => point.disagreements);

/** Each takes the caller, the problem as it stands, and a random number for its details. */
const COMMANDS = {
  note: (api, _, n) => api.problems.addNote({ problemId, body: `Ruling on [K1] note ${n}` }),
  edit: (api, _, n) => api.problems.edit({ problemId, context: `context ${n % 3}` }),
  addAlternative: (api, _, n) => api.alternatives.add({ problemId, title: `option ${n}` }),
  editAlternative: (api, view, n) =>
    api.alternatives.edit({ alternativeId: alternativeId(view, n), title: `renamed ${n}` }),
  deleteAlternative: (api, view, n) =>
    api.alternatives.delete({ alternativeId: alternativeId(view, n) }),

  analyse: (api, _, n) =>
    pasteAnalysis(api, problemId, {
      questions: n % 3 === 0 ? [{ question: `Question ${n % 2}?`, assumption: 'yes' }] : [],
      points: KEYS.filter((_, index) => (n >> index) % 4 > 0).map((key) =>
        samplePoint(
          key,
          `subject ${key}`,
          `position ${n % 2}`,
          pick(['agreed', 'decided', 'open'], n),
        ),
      ),
    }),
  finalise: (api, _, n) =>
    api.primary.pasteAnswer({
      problemId,
      stage: 'finalise',
      text: fencedJson({ ...SAMPLE_FINAL, title: `final ${n % 2}` }),
    }),
  answer: (api, view, n) =>
    api.primary.answerQuestion({
      problemId,
      questionId: view.analysis.questions[0]?.id ?? 'none',
      answer: `answer ${n % 2}`,
      pointKeys: KEYS.slice(0, n % 2),
    }),
  handoff: (api, _, n) => api.reviews.copyHandoff({ problemId, reviewer: pick(REVIEWERS, n) }),
  reply: (api, _, n) =>
    api.reviews.addReply({
      problemId,
      reviewer: pick(REVIEWERS, n),
      body: KEYS.map(
        (key, index) =>
          `[${key}] ${pick(['DISAGREE', 'AGREE', 'PARTIAL', 'UNSURE'], n >> (index + 1))}: why ${n}`,
      ).join('\n'),
    }),
  correct: (api, view, n) =>
    api.reviews.correctStance({
      replyId: pick(view.replies, n)?.id ?? 99,
      key: pick(KEYS, n),
      stance: pick([null, 'AGREE', 'DISAGREE'], n >> 2),
    }),

  rule: (api, _, n) =>
    api.board.rule({ problemId, key: pick(KEYS, n), call: { side: 'own', text: `ruling ${n}` } }),
  withdraw: (api, _, n) => api.board.withdrawRuling({ problemId, key: pick(KEYS, n) }),
  resolve: (api, view, n) =>
    api.board.resolve({
      disagreementId: pick(disagreements(view), n)?.id ?? 99,
      resolution: pick(['accept', 'reject', 'own', 'defer', 'withdrawn'], n >> 1),
      title: 'my own',
    }),

  select: (api, view, n) =>
    api.decisions.select({
      problemId,
      alternativeId: alternativeId(view, n),
      rationale: 'because',
    }),
  defer: (api) => api.decisions.defer({ problemId, rationale: 'later' }),
  reopen: (api) => api.decisions.reopen({ problemId }),
  approve: (api) => approveShown(api, problemId),
};

/** The commands that lead to an approval come up more often, so that sequences get that far. */
const NAMES = [
  ...Object.keys(COMMANDS),
  'reply',
  'finalise',
  'finalise',
  'approve',
  'approve',
  'approve',
];

const sequences = fc.array(
  fc.record({
    name: fc.constantFrom(...NAMES),
    n: fc.nat(255),
    byPerson: fc.constantFrom(true, true, true, false),
  }),
  { minLength: 20, maxLength: 30 },
);

/** Everything that only the person may change. */
function decisionsIn({ state, title, context, selection, approval, answers, board }) {
  const rulings = board.map(({ key, ruling }) => [key, ruling]).filter(([, ruling]) => ruling);
  const resolved = board
    .flatMap((point) => point.disagreements)
    .filter(({ resolution }) => resolution && resolution !== 'ruling');
  return {
    state,
    title,
    context,
    selection,
    approval,
    answers,
    rulings,
    resolved: resolved.map(({ id, resolution }) => [id, resolution]),
  };
}

/** What an approval rests on, as the person sees it. */
function basisIn(view) {
  const { title, context, selection, rulings, resolved } = decisionsIn(view);
  const alternative = view.alternatives.find(({ selected }) => selected);
  return {
    title,
    context,
    selection,
    rulings,
    alternative,
    resolved: resolved.filter(([, as]) => as !== 'defer'),
  };
}

function expectSoundBoard({ board, alternatives, selection }) {
  for (const { status, ruling, confirmedBy, disagreements } of board) {
    const open = disagreements.filter(({ state }) => state !== 'closed');

    expect(status === 'decided').toBe(ruling !== null);
    expect(status === 'disputed').toBe(open.some(({ state }) => state === 'standing'));
    expect(new Set(open.map(({ reviewer }) => reviewer)).size).toBe(open.length);
    if (status === 'agreed') expect(confirmedBy).not.toEqual([]);
    if (ruling) expect(open).toEqual([]);
  }
  if (selection)
    expect(alternatives.filter(({ selected }) => selected).length).toBe(
      selection.alternativeId ? 1 : 0,
    );
}

test('no sequence of commands breaks a decision rule, and rebuilding gives the same rows and snapshots', async () => {
  const reached = new Set();

  const property = fc.asyncProperty(sequences, async (sequence) => {
    const { person, agent, store, project } = await testLedger({ secondary_names: REVIEWERS });
    await analysedProblem(person);
    let view = await person.problems.get({ problemId });
    let approvedBasis = null;

    for (const { name, n, byPerson } of sequence) {
      const before = view;
      const refusal = await COMMANDS[name](byPerson ? person : agent, view, n).then(
        () => null,
        (error) => error,
      );
      view = await person.problems.get({ problemId });
      reached.add(view.state);

      if (refusal) {
        expect(refusal).toBeInstanceOf(TRPCError);
        expect(refusal.cause).toBeInstanceOf(LedgerError);
        expect(view).toEqual(before);
      }
      if (!byPerson) {
        expect(decisionsIn(view)).toEqual(decisionsIn(before));
        const openIn = (each) =>
          disagreements(each)
            .filter(({ state }) => state !== 'closed')
            .map(({ id }) => id);
        expect(openIn(view)).toEqual(expect.arrayContaining(openIn(before)));
      }

      expect(view.board.map(({ key }) => key)).toEqual(
        expect.arrayContaining(before.board.map(({ key }) => key)),
      );
      expectSoundBoard(view);

      if (name === 'approve' && !refusal) approvedBasis = basisIn(view);
      if (view.state === 'approved') {
        const { brief } = await person.decisions.brief({ approvalId: view.approval.id });
        expect(createHash('sha256').update(brief).digest('hex')).toBe(view.approval.digest);
        expect(basisIn(view)).toEqual(approvedBasis);
      }
      if (view.state === 'staleApproval') expect(view.changesSinceApproval.toBasis).not.toEqual([]);
    }

    const live = allTables(project.ledgerFile);
    await store.rebuild();
    expect(allTables(project.ledgerFile)).toEqual(live);
  });

  await fc.assert(property, { seed: 20_261_225, numRuns: 15, endOnFailure: true });
  expect([...reached].sort()).toEqual([
    'approved',
    'deferred',
    'open',
    'selected',
    'staleApproval',
  ]);
});
