import { fencedJson, PROMPT_MARKS, SAMPLE_FINAL, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import type { Sandbox } from './sandbox';

const QUESTION = { question: 'How late may an email be?', assumption: 'One minute' };
export const REPLY = '[K1] AGREE: it survives a restart\n[K2] DISAGREE: poll every second';
const ADVICE = {
  point: 'K2',
  reviewer: 'Reviewer A',
  recommendation: 'accept',
  reason: 'It is cheap.',
};

export const BUILT = { path: 'src/outbox.js', content: 'export const POLL_MS = 1000;\n' };

/** What the model says at each step. The first entry whose `when` is in the prompt applies. */
export const MODEL_SCRIPT = [
  { when: PROMPT_MARKS.implement, answer: 'Added the outbox.', builds: true },
  { when: PROMPT_MARKS.finalise, answer: fencedJson(SAMPLE_FINAL) },
  { when: 'From Reviewer A', answer: fencedJson(sampleAnalysis({ objections: [ADVICE] })) },
  { when: PROMPT_MARKS.analyse, answer: fencedJson(sampleAnalysis({ questions: [QUESTION] })) },
];

/** Puts a scripted agent that follows the script on the PATH, under a real tool's name. */
export function scriptMainJob(sandbox: Sandbox, tool: 'claude' | 'codex') {
  const rules = MODEL_SCRIPT.map(({ builds, ...rule }) => ({
    ...rule,
    writeFiles: builds ? { [BUILT.path]: BUILT.content } : {},
  }));
  return scriptedAgent(sandbox.bin, tool, rules);
}
