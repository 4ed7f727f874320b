import type { Inputs } from '@/client/api';
import { wordOfRank } from './prose';

/** Problem 1 has 30 rounds, 500 has one, and 507 is approved. */
const [LONG, DEBATED, APPROVED] = [1, 500, 507];

const query = `${wordOfRank(100)} ${wordOfRank(200)}`;
const none = [undefined];
const debates = [{ problemId: LONG }, { problemId: DEBATED }];
const approved = [{ problemId: APPROVED }];
const problems = [...debates, ...approved];
const record = [{ id: `p-${APPROVED}` }];

type Queries = { [Group in keyof Inputs]?: { [Name in keyof Inputs[Group]]?: unknown[] } };

/** The inputs to time each query with. Those that need a job, a sending or a plan have none. */
export const QUERIES: Queries = {
  ledger: { info: none, occasions: [{}] },
  settings: { setup: none },
  problems: {
    list: [undefined, { deleted: true }],
    listChanges: [{}],
    get: problems,
    isDeleted: approved,
    activity: problems,
  },
  primary: { analysis: [{ problemId: LONG, round: 15 }] },
  reviews: {
    peekHandoff: debates.map((each) => ({ ...each, reviewer: 'third', full: true })),
    scorecard: none,
  },
  challenges: { waiting: none },
  rounds: { progress: debates },
  board: { histories: [{ problemId: LONG, key: 'K1' }], objection: [{ disagreementId: 1 }] },
  decisions: {
    looseEnds: problems,
    previewApproval: [{ problemId: APPROVED + 1 }],
    approvedBrief: approved,
    recent: [{}],
  },
  records: { list: none, domains: none, get: record, upkeep: none },
  adr: { offer: none, documents: approved, folder: none },
  code: { why: [{ place: 'README.md' }], paths: record },
  drift: { check: none, ofProblem: approved },
  sending: {
    preview: [{ problemIds: [APPROVED] }],
    arrangements: approved,
    list: approved,
    privateCopy: none,
  },
  jobs: { list: [{}], queue: none },
  usage: { summary: [{}, ...debates] },
  data: { goLedger: none, leftOutOfGoFormat: none },
  sync: { status: none, unpushed: none },
  conflicts: { list: [{}] },
  charts: {
    graphs: none,
    timeline: debates,
    inspect: debates,
    snapshot: debates,
    mermaid: debates,
  },
  logs: { list: [{}], show: [{}], tail: [{}], since: [{}], export: [{}] },
  audit: { list: [{}, { withoutMe: true }, ...debates], acm: [{}, ...debates] },
  verification: { last: none },
  redactions: { pending: [{}], pendingCount: none },
  search: { find: [{ query }], precedents: [{ title: query }], sentPrecedents: debates },
};

export const ROUTES = [
  'state',
  'setup',
  'about',
  ...problems.flatMap(({ problemId }) =>
    ['', '/status', '/job'].map((part) => `problems/${problemId}${part}`),
  ),
  ...debates.map(({ problemId }) => `problems/${problemId}/handoffs/third`),
];

export function toolCalls(replyId: number): Record<string, object[]> {
  return {
    dlg_problems: [{}],
    dlg_status: [{ problem_id: LONG }, { problem_id: DEBATED }],
    dlg_handoff: [LONG, DEBATED].map((id) => ({ problem_id: id, to: 'third', peek: true })),
    dlg_parse: [{ review_id: replyId }],
    dlg_brief: [{ problem_id: APPROVED }],
    dlg_search: [{ query }, { query, limit: 100 }],
    dlg_why: [{ path: 'README.md' }],
    dlg_decision: record,
    dlg_log_list: [{}],
    dlg_log_show: [{}],
    dlg_log_tail: [{}, { limit: 200 }],
    dlg_log_since: [{}],
    elen_expand: record,
    elen_suggest: [{ query }],
    elen_search_precedents: [{ query }, { query, limit: 1000 }],
    elen_get_context: [{}],
    elen_status: [{}],
    elen_get_competency: [{}],
    elen_consolidate: [{}],
  };
}
