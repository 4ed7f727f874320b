import { fencedJson, PROMPT_MARKS, SAMPLE_FILES, SAMPLE_PROBLEM } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import type { Sandbox } from '../support/sandbox';
import type { TestServer } from '../support/server';

/** Every text that a person or an agent could have written passes through one of these. */
export interface Wording {
  text: (plain: string) => string;
  /** For the name of a participant, which is short. */
  name: (plain: string) => string;
}

export const PLAIN: Wording = { text: (plain) => plain, name: (plain) => plain };

/** The number of each seeded problem, by where it stands. */
export const SEEDED = { debated: 1, selected: 2, changed: 3, approved: 4, sent: 5, unread: 6 };

const USAGE = { inputTokens: 18_400, outputTokens: 2100, costUsd: 0.21 };

/** Fills an empty ledger with a problem at each stage of the work. */
export async function seedWorkspace(sandbox: Sandbox, server: TestServer, wording: Wording) {
  const { person, anyone } = server;
  const { text, name } = wording;
  const [gemini, grok] = [name('gemini'), name('grok')];

  sandbox.commit(SAMPLE_FILES);
  const primary = scriptedAgent(sandbox.bin, 'claude');
  await sandbox.dlg('config', '--yes', 'use', 'claude');
  await person.settings.updatePreferences.mutate({ values: { secondaryNames: [gemini, grok] } });

  async function create(title: string, context: string, parentId?: number) {
    await person.problems.create.mutate({ title: text(title), context: text(context), parentId });
  }

  async function paste(problemId: number, stage: 'analyse' | 'finalise', answer: object) {
    await person.primary.copyPrompt.mutate({ problemId, stage });
    await person.primary.pasteAnswer.mutate({ problemId, stage, text: fencedJson(answer) });
  }

  async function reply(reviewer: string, lines: string[]) {
    const body = lines.map(text).join('\n');
    await anyone.reviews.addReply.mutate({ problemId: SEEDED.debated, reviewer, body });
  }

  async function debate(problemId: number) {
    await create(SAMPLE_PROBLEM.title, SAMPLE_PROBLEM.context);
    primary.setRules([{ answer: analysis(wording), usage: USAGE }]);
    await person.jobs.wait.query(await person.primary.analyse.mutate({ problemId }));

    const [question] = (await person.problems.get.query({ problemId })).analysis.questions;
    const answer = text('Two seconds at most.');
    await person.primary.answerQuestion.mutate({ problemId, questionId: question.id, answer });
    await anyone.problems.addNote.mutate({ problemId, body: text('Seen in staging too.') });
    await person.problems.addEvidence.mutate({
      problemId,
      quote: text('await markDone(order.id);'),
      source: text('src/worker.js:3'),
    });
    await reply(gemini, [
      '[K1] AGREE: The unique key makes a repeat harmless.',
      '[K2] DISAGREE: Five seconds is too slow for a receipt. Poll every second.',
      'EVIDENCE: src/worker.js:9 `sleep(5000)`',
      '[K3] AGREE: A month is enough.',
    ]);
    await reply(grok, ['[K1] DISAGREE: A lock is simpler.', '[K2] PARTIAL: Make it a setting.']);

    const advice = { recommendation: 'accept', reason: text('The query is cheap.') };
    await paste(problemId, 'analyse', {
      ...analysis(wording),
      summary: text('The reviewers accept the outbox. Only the poll interval is in dispute.'),
      changes: [text('Answered the objection to the unique key.')],
      questions: [],
      objections: [{ point: 'K2', reviewer: gemini, ...advice }],
    });
    await reply(grok, ['[K1] AGREE: A lock can be lost.', '[K3] AGREE: Fine.']);
    await reply(gemini, ['[K2] DISAGREE: It is still too slow for a receipt.']);
    await paste(problemId, 'analyse', { ...analysis(wording), questions: [] });
  }

  async function propose(problemId: number, title: string) {
    await paste(problemId, 'analyse', analysis(wording));
    await paste(problemId, 'finalise', finalProposal(wording, title));
  }

  async function decide(problem: string, title: string) {
    const input = {
      problem: { title: text(problem) },
      decision: { title: text(title), description: text('Change nothing else.') },
      rationale: text('It is the smallest change that works.'),
    };
    const { digest } = await person.decisions.previewDecideNow.query(input);
    await person.decisions.decideNow.mutate({ ...input, digest });
  }

  async function approve(problemId: number) {
    const input = { problemId, note: text('Keep the old template.') };
    const { digest } = await person.decisions.previewApproval.query(input);
    await person.decisions.approve.mutate({ ...input, digest });
  }

  async function implement(problemId: number) {
    const writeFiles = { 'src/retry.js': `// ${text('Back off.')}\nexport const TRIES = 5;\n` };
    const answer = text('Added `src/retry.js`, with five tries.');
    primary.setRules([{ when: PROMPT_MARKS.implement, writeFiles, answer, usage: USAGE }]);

    const problemIds = [problemId];
    const { digest } = await person.sending.preview.query({ problemIds });
    await person.jobs.wait.query(await person.sending.send.mutate({ problemIds, digest }));
  }

  async function keepLog(problemId: number) {
    const { logs } = anyone;
    const line = (plain: string) => text(plain).slice(0, 200);
    const as = name('claude');
    await logs.create.mutate({ slug: 'retries', scope: text('Back off five times'), problemId });

    const key = line('backoff');
    const { id } = await logs.set.mutate({ key, values: { status: 'open' }, as });
    await logs.rollUp.mutate({ ids: [id], message: text('Started on the backoff.'), as });
    const evidence = ['file:src/retry.js:2', line('run:unit tests')];
    await logs.set.mutate({ key, values: { status: 'done' }, message: text('Added.'), evidence });
    await logs.note.mutate({ kind: 'handoff', message: text('Jitter is still to do.'), as });
  }

  await debate(SEEDED.debated);

  await create('Refund emails are lost in a deploy', 'They are held in memory.', SEEDED.debated);
  await propose(SEEDED.selected, 'Send refund emails through the outbox');

  await create('Shipping notices arrive out of order', 'Two workers race.');
  await propose(SEEDED.changed, 'Use an outbox, polled every second');
  await approve(SEEDED.changed);
  await paste(SEEDED.changed, 'finalise', finalProposal(wording, 'Use an outbox with triggers'));

  await decide('Which date library?', 'Use Intl');
  await decide('Webhooks give up too soon', 'Retry five times, backing off');
  await implement(SEEDED.sent);
  await keepLog(SEEDED.sent);

  await create('Checkout is slow on large baskets', 'Tax is fetched once for each line.');
  await person.primary.pasteAnswer.mutate({
    problemId: SEEDED.unread,
    stage: 'analyse',
    text: text('I would cache the tax rates.'),
  });
}

/** One more problem, whose replies hold a reservation, a concern and no verdict. */
export async function seedDissent({ person }: TestServer, wording: Wording) {
  const { text, name } = wording;
  const title = text('Invoices are emailed twice');
  const { problemId } = await person.problems.create.mutate({ title, context: text('On deploy.') });

  async function paste(stage: 'analyse' | 'finalise', answer: object) {
    await person.primary.copyPrompt.mutate({ problemId, stage });
    await person.primary.pasteAnswer.mutate({ problemId, stage, text: fencedJson(answer) });
  }

  function reply(reviewer: string, passages: string[]) {
    const body = passages.map(text).join('\n\n');
    return person.reviews.addReply.mutate({ problemId, reviewer: name(reviewer), body });
  }

  await paste('analyse', { ...analysis(wording), questions: [] });
  await person.reviews.withdrawReply.mutate({
    replyId: (await reply('grok', ['[K1] DISAGREE: This was meant for another problem.'])).replyId,
  });
  await reply('grok', ['I could not follow the worker, and the retry path worries me.']);
  await reply('gemini', [
    'Thanks for the clear write-up.',
    '[K1] AGREE: on paper. However, it loses orders if the worker dies after the send.',
    '[K2] DISAGREE (major): Five seconds is too slow for an invoice.',
    'Customers wait on the page for it.',
    'EVIDENCE: src/worker.js:9 `sleep(5000)`',
    '[K3] AGREE: A month is enough.',
    'NEW (blocker): The mailer bills every retry.',
    'SUMMARY: The outbox is right, and the details need work.',
  ]);

  const propose = () => paste('finalise', finalProposal(wording, 'Send invoices by the outbox'));
  return { problemId, propose };
}

function analysis({ text }: Wording) {
  const point = (key: string, topic: string, position: string) => ({
    key,
    topic: text(topic),
    primary: text(position),
    status: 'open',
  });

  return {
    summary: text('The worker sends before it records success, so a restart repeats the send.'),
    questions: [{ question: text('How late may an email be?'), assumption: text('One minute') }],
    subproblems: [{ title: text('Alert on a stuck row'), context: text('Nothing watches it.') }],
    solution: {
      title: text('Send emails through an outbox'),
      description: text('Write a row with the order, and let one poller send it.'),
      evidence: [{ quote: text('await mailer.send(order);'), source: text('src/worker.js:2') }],
    },
    alternatives: [
      { title: text('Lock in Redis'), description: text('A lost lock repeats the send.') },
    ],
    open_points: [text('Whether the mailer takes an idempotency key.')],
    points: [
      point('K1', 'Deduplication', 'Write an outbox row with a unique order id.'),
      point('K2', 'Poll interval', 'Poll the outbox every 5 seconds.'),
      point('K3', 'Retention', 'Delete sent rows after 30 days.'),
    ],
  };
}

function finalProposal({ text }: Wording, title: string) {
  const description = [
    '## Approach',
    text('Insert an `outbox` row in the same transaction as the order.'),
    '| Column | Purpose |\n| --- | --- |\n| `order_id` | unique |\n| `sent_at` | set once |',
    '```sql\nCREATE UNIQUE INDEX outbox_order ON outbox (order_id);\n```',
  ];

  return {
    title: text(title),
    description: description.join('\n\n'),
    rationale: text('It survives a restart without a new service.'),
  };
}
