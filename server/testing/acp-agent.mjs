// An agent that speaks the Agent Client Protocol, and follows the script named by its argument.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

const scriptFile = process.argv[2];
const script = JSON.parse(readFileSync(scriptFile, 'utf8'));
const { version = 1, steps = [], result, error, afterwards = [] } = script;
const sessionId = 'session-1';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const log = (entry) => appendFileSync(`${scriptFile}.log`, `${JSON.stringify(entry)}\n`);
const update = (body, id = sessionId) =>
  send({ method: 'session/update', params: { sessionId: id, update: body } });

let onAnswer;
let onCancel;

async function take(step) {
  if (step.print) console.log(step.print);
  if (step.update) update(step.update, step.sessionId);
  if (step.write) writeFileSync(step.write, 'written unasked\n');
  if ('exit' in step) process.exit(step.exit);
  if (step.awaitCancel) await new Promise((resolve) => (onCancel = resolve));
  if (step.hang) await new Promise(() => {});

  if (step.say) {
    const text = step.say.replaceAll('$CWD', process.cwd());
    update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
  }
  if (step.ask) {
    const options = ['allow_always', 'allow_once', 'reject_always', 'reject_once'].map((kind) => ({
      kind,
      optionId: kind,
      name: kind,
    }));
    const params = { sessionId, toolCall: step.ask, options };
    send({ id: 'question', method: 'session/request_permission', params });
    log({ answer: await new Promise((resolve) => (onAnswer = resolve)) });
  }
}

async function prompted(id, { prompt }) {
  log({ prompt: prompt[0].text, cwd: process.cwd(), args: process.argv.slice(3) });
  for (const step of steps) await take(step);
  send(error ? { id, error } : { id, result: { stopReason: 'end_turn', ...result } });
  await delay(20);
  for (const step of afterwards) await take(step);
}

// Like some real ones, it outlives its input.
setInterval(() => {}, 60_000);

createInterface(process.stdin).on('line', (line) => {
  const { id, method, params, result: answer } = JSON.parse(line);
  if (method === 'initialize') send({ id, result: { protocolVersion: version } });
  if (method === 'session/new') send({ id, result: { sessionId } });
  if (method === 'session/prompt') void prompted(id, params);
  if (method === 'session/cancel') onCancel?.();
  if (id === 'question') onAnswer(answer.outcome.optionId);
});
