import { expect, test } from 'vitest';
import { testLedger } from '@/server/testing/ledger';
import { appRouter, loadWholeRouter } from './router';

await loadWholeRouter();

const procedures = Object.entries(appRouter._def.procedures).map(([path, { _def }]) => ({
  path,
  type: _def.type,
  authority: _def.meta?.authority,
}));

/** By router, as in `{ board: 'ask rule' }`. */
function listed(matches) {
  const routers = {};
  for (const { path } of procedures.filter(matches).sort((a, b) => a.path.localeCompare(b.path))) {
    const [router, name] = path.split('.');
    routers[router] = [routers[router], name].filter(Boolean).join(' ');
  }
  return routers;
}

test('every procedure declares who may call it', () => {
  expect(listed(({ authority }) => authority !== 'anyone' && authority !== 'person')).toEqual({});
});

// The person's need no list: a procedure that ceased to be theirs would turn up in one of these.
test('these are all the writes that anyone may make', () => {
  expect(listed(({ authority, type }) => authority === 'anyone' && type === 'mutation'))
    .toMatchInlineSnapshot(`
    {
      "alternatives": "add",
      "audit": "noteRefusal",
      "bundles": "create",
      "challenges": "answerAgent reportApproval start",
      "code": "govern",
      "compat": "cancel handoff note review run updates",
      "elen": "commit logDecision supersede",
      "jobs": "cancel",
      "logs": "allowValue close create note rollUp set",
      "longWork": "stop",
      "primary": "analyse finalise",
      "problems": "addEvidence addNote create",
      "records": "commit supersede",
      "reviews": "addReply copyHandoff run",
      "rounds": "go propose start",
    }
  `);
});

test('these are all the reads that anyone may make', () => {
  expect(listed(({ authority, type }) => authority === 'anyone' && type !== 'mutation'))
    .toMatchInlineSnapshot(`
      {
        "adr": "documents folder offer",
        "audit": "acm list since",
        "board": "histories objection",
        "challenges": "document personsAnswer report waiting",
        "charts": "graphs inspect mermaid snapshot timeline",
        "code": "paths why",
        "compat": "about cost detail job models newestJob parse problems setup state status",
        "conflicts": "list",
        "data": "goLedger leftOutOfGoFormat",
        "decisions": "approvedBrief brief looseEnds previewApproval recent",
        "drift": "check ofProblem",
        "elen": "consolidate expand getCompetency getContext searchPrecedents status suggest",
        "jobs": "get list queue wait",
        "ledger": "changes info occasions",
        "limits": "list",
        "logs": "entry export list show since tail watch",
        "longWork": "progress",
        "primary": "analysis output",
        "problems": "activity eventTexts get isDeleted list listChanges",
        "records": "domains get list readDay upkeep",
        "redactions": "pending pendingCount",
        "reviews": "handoff peekHandoff reply scorecard selection",
        "rounds": "progress",
        "search": "find precedents sentPrecedents",
        "sending": "arrangements diff fixables list preview previewAddendum previewApply previewRevert privateCopy reviewPrompt text",
        "settings": "models setup",
        "sync": "status unpushed",
        "usage": "summary",
        "verification": "last",
      }
    `);
});

test('each of the person’s refuses a caller without a key, before it looks at the input', async () => {
  const { agent } = await testLedger();

  for (const { path } of procedures.filter(({ authority }) => authority === 'person')) {
    const [router, name] = path.split('.');
    await expect(agent[router][name]({}), path).rejects.toMatchObject({
      cause: { code: 'forbidden' },
    });
  }
});
