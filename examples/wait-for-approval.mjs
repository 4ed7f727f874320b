// Waits until the person has approved a problem, then prints its brief.
//   node wait-for-approval.mjs 12 > brief.md
import { connect } from 'decision-ledger/client';

const problemId = Number(process.argv[2]);
const { api } = await connect();

// Yields at once, and again whenever any process writes to the ledger.
for await (const { seq } of api.ledger.changes.subscribe()) {
  const { state } = await api.problems.get.query({ problemId });
  console.error(`After event ${seq}, #${problemId} is ${state}.`);
  if (state === 'approved') break;
}

const { brief } = await api.decisions.approvedBrief.query({ problemId });
process.stdout.write(brief);
