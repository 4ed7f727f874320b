import { fencedJson, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import type { TestServer } from './server';

export const QUESTION = { question: 'How late may an email be?', assumption: 'A minute is fine.' };

export async function askQuestion({ person }: TestServer) {
  const { problemId } = await person.problems.create.mutate(SAMPLE_PROBLEM);
  const text = fencedJson(sampleAnalysis({ questions: [QUESTION] }));
  await person.primary.pasteAnswer.mutate({ problemId, stage: 'analyse', text });
  return problemId;
}
