import type { Api } from '@/client/api';
import type { Place } from '@/machines/stance';
import { LedgerError } from '@/server/errors';
import { print, printHeading, printWarning } from '../output';
import { describePoint, describeUnclear, hanging, type Problem } from '../problems/describe';
import { askForWords, choose, type Choice } from '../questions';

type Card = Problem['cards'][number];
type CardOf<Kind> = Extract<Card, { kind: Kind }>;

/** What a card shows, and what each of its choices does. */
interface Asking {
  shown: string[];
  question: string;
  choices: Choice<() => Promise<unknown>>[];
}

/** Shows one card and records the person's choice. False if they leave it for later. */
export async function settleCard(person: Api, problem: Problem, card: Card): Promise<boolean> {
  const { shown, question, choices } = askingFor(person, problem, card);
  print('');
  printHeading(`#${problem.id}: ${problem.cards.length} to settle`);
  print(`${shown.join('\n')}\n`);

  const act = await choose(question, [...choices, { label: 'Leave it for later', value: null }]);
  try {
    await act?.();
  } catch (error) {
    // It changed while the person read it, so it is shown again as it is now.
    if (!(error instanceof LedgerError && error.code === 'stale')) throw error;
    printWarning(error.message);
  }
  return act !== null;
}

function askingFor(person: Api, problem: Problem, card: Card): Asking {
  switch (card.kind) {
    case 'question':
      return onQuestion(person, problem, card);
    case 'unclear':
      return onUnclear(person, problem, card);
    case 'point':
      return onPoint(person, problem, card);
    case 'imported':
      return onImported(person, problem, card);
    case 'confirm':
      return onUndisputed(person, problem, card);
  }
}

/** A choice that takes the person's own words. With none, the card is asked again. */
function inOwnWords(
  label: string,
  save: (words: string) => Promise<unknown>,
): Asking['choices'][0] {
  const value = async (): Promise<void> => {
    const words = await askForWords(label);
    if (words) await save(words);
  };
  return { label: `${label}…`, value };
}

function onQuestion(person: Api, problem: Problem, { questionId }: CardOf<'question'>): Asking {
  const asked = problem.analysis?.questions.find(({ id }) => id === questionId);
  const { question = '', assumption = '', earlierAnswer: earlier } = asked ?? {};
  const seen = { assumption, answer: earlier && !earlier.assumed ? earlier.text : '' };
  const answer = (given: { answer?: string; useAssumption?: true }): Promise<unknown> =>
    person.primary.answerQuestion.mutate({ problemId: problem.id, questionId, seen, ...given });

  return {
    shown: [
      `The primary asks: ${question}`,
      assumption && `It assumed: ${assumption}`,
      earlier && `Under another assumption, you answered: ${earlier.text}`,
    ].flatMap((line) => (line ? hanging(line) : [])),
    question: 'What is your answer?',
    choices: [
      inOwnWords('Answer it', (words) => answer({ answer: words })),
      ...(assumption
        ? [{ label: 'Go with the assumption', value: () => answer({ useAssumption: true }) }]
        : []),
    ],
  };
}

function onUnclear(person: Api, problem: Problem, { replyId, passage }: CardOf<'unclear'>): Asking {
  const words = problem.unclear.find(
    (each) => each.replyId === replyId && each.passage === passage,
  );
  const point = problem.board.find(({ key }) => key === words?.key);
  const place = (as: Place, key?: string): Promise<unknown> =>
    person.reviews.place.mutate({ replyId, selection: { passage }, as, key });
  const as = (label: string, chosen: Place): Asking['choices'][0] => ({
    label,
    value: () => place(chosen),
  });
  const toAnyPoint = async (): Promise<unknown> => {
    const points = problem.board.map(({ key, topic }) => ({
      label: `[${key}] ${topic}`,
      value: key,
    }));
    return place('DISAGREE', await choose('To which point?', points));
  };

  return {
    shown: [
      ...(point ? [hanging(`[${point.key}] ${point.topic}\n${point.position}`)] : []),
      ...(words ? [hanging(`Unclear words of ${describeUnclear(words)}`)] : []),
    ],
    question: 'What are these words?',
    choices: [
      ...(point
        ? [
            as('An objection', 'DISAGREE'),
            as('A partial objection', 'PARTIAL'),
            as('Agreement', 'AGREE'),
          ]
        : []),
      as('A new concern', 'concern'),
      ...(point || problem.board.length === 0
        ? []
        : [{ label: 'An objection to a point…', value: toAnyPoint }]),
      as('Nothing that matters', 'nothing'),
    ],
  };
}

function onPoint(person: Api, problem: Problem, { key, sides }: CardOf<'point'>): Asking {
  const point = problem.board.find((each) => each.key === key);
  const duplicates = problem.board.filter((each) => point?.duplicates.includes(each.key));
  const onCard = { problemId: problem.id, key, seen: { revision: point?.revision } };
  const author = problem.analysis?.plan ? 'the plan' : 'the primary';

  return {
    shown: point ? [point, ...duplicates].flatMap(describePoint) : [],
    question: `How do you rule on [${key}]?`,
    choices: [
      ...sides.map(({ reviewer, isAdvised }) => ({
        label: `Go with ${reviewer ?? author}`,
        hint: isAdvised ? 'as the primary advises' : undefined,
        value: () =>
          person.board.settle.mutate({
            ...onCard,
            choice: reviewer === null ? { as: 'keep' } : { as: 'uphold', reviewer },
          }),
      })),
      inOwnWords('Make my own call', (text) =>
        person.board.settle.mutate({ ...onCard, choice: { as: 'own', text } }),
      ),
    ],
  };
}

function onImported(person: Api, problem: Problem, { disagreementId }: CardOf<'imported'>): Asking {
  const imported = problem.importedDisagreements.find(({ id }) => id === disagreementId);
  const close = (resolution: 'accept' | 'reject' | 'defer') => (): Promise<unknown> =>
    person.board.resolve.mutate({ disagreementId, resolution });

  return {
    shown: imported ? [hanging(`${imported.reviewer} objected: ${imported.summary}`)] : [],
    question: 'What becomes of this objection?',
    choices: [
      { label: 'Accept it', value: close('accept') },
      { label: 'Reject it', value: close('reject') },
      { label: 'Defer it', value: close('defer') },
    ],
  };
}

function onUndisputed(person: Api, problem: Problem, card: CardOf<'confirm'>): Asking {
  const { withdrawn } = card;
  const concerns = problem.board.filter(({ key }) => card.adopted.includes(key));
  const settled = problem.board.filter(({ disagreements }) =>
    disagreements.some(({ id }) => withdrawn.includes(id)),
  );
  const adopted = concerns.map(({ key, position: words }) => ({ key, words }));
  const problemId = problem.id;

  return {
    shown: [...concerns, ...settled].flatMap(describePoint),
    question: 'The primary adopted these concerns, or the objections were withdrawn.',
    choices: [
      {
        label: 'Confirm them all',
        value: () => person.board.confirm.mutate({ problemId, adopted, withdrawn }),
      },
      ...concerns.map(({ key }) =>
        inOwnWords(`Make my own call on [${key}]`, (text) =>
          person.board.rule.mutate({
            problemId,
            key,
            call: { side: 'own', text },
            seen: { rulingId: null },
          }),
        ),
      ),
    ],
  };
}
