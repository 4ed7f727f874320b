// Makes a problem of each line on standard input, and has the primary analyse the new ones.
// Run it again, and it adds nothing:  git grep -h 'DECIDE:' | node analyse-todos.mjs
import { text } from 'node:stream/consumers';
import { connect } from 'decision-ledger/client';

const { api, waitForJob } = await connect();
const titles = (await text(process.stdin)).split('\n').map((line) => line.trim());

for (const title of titles.filter(Boolean)) {
  const { problemId } = await api.problems.create.mutate({ title, externalKey: `todo:${title}` });

  const { nextStep } = await api.problems.get.query({ problemId });
  if (nextStep === 'analyse') await waitForJob(await api.primary.analyse.mutate({ problemId }));

  const { analysis } = await api.problems.get.query({ problemId });
  console.log(`#${problemId} ${title}: ${analysis?.solution.title}`);
}
