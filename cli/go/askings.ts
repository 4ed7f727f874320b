import type { Api, Inputs, Outputs } from '@/client/api';
import type { Place } from '@/machines/stance';
import { describePoint, describeUnclear, hanging, type Problem } from '../problems/describe';
import { askForWords, choose, type Choice } from '../questions';

export type Card = Problem['cards'][number];

type CardOf<Kind> = Extract<Card, { kind: Kind }>;

/** The way back from one choice. */
export interface Undo {
  of: string;
  act: () => Promise<unknown>;
}

/** Gives nothing if nothing was recorded, or there is no way back. */
export type Act = () => Promise<Undo | void>;

/** What a card shows, and what each of its choices does. */
interface Asking {
  shown: string[];
  question: string;
  choices: Choice<Act>[];
}

export function askingFor(person: Api, problem: Problem, card: Card): Asking {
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
function inOwnWords(label: string, save: (words: string) => ReturnType<Act>): Choice<Act> {
  const value: Act = async () => {
    const words = await askForWords(label);
    return words ? save(words) : undefined;
  };
  return { label: `${label}…`, value };
}

function onQuestion(person: Api, problem: Problem, { questionId }: CardOf<'question'>): Asking {
  const asked = problem.analysis?.questions.find(({ id }) => id === questionId);
  const { question = '', assumption = '', earlierAnswer: earlier } = asked ?? {};
  const seen = { assumption, answer: earlier && !earlier.assumed ? earlier.text : '' };
  const onIt = { problemId: problem.id, questionId };
  async function answer(given: { answer?: string; useAssumption?: true }): Promise<Undo> {
    const { undo } = await person.primary.answerQuestion.mutate({ ...onIt, seen, ...given });
    return {
      of: 'the last answer',
      act: () => person.primary.withdrawAnswer.mutate({ ...onIt, ...undo }),
    };
  }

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
  async function place(as: Place, key?: string): Promise<Undo> {
    await person.reviews.place.mutate({ replyId, selection: { passage }, as, key });
    return {
      of: 'the last placing',
      act: () => person.reviews.unplace.mutate({ replyId, passage }),
    };
  }
  const as = (label: string, chosen: Place): Choice<Act> => ({
    label,
    value: () => place(chosen),
  });
  const toAnyPoint = async (): Promise<Undo> => {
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

function onPoint(person: Api, problem: Problem, { key }: CardOf<'point'>): Asking {
  const point = problem.board.find((each) => each.key === key);
  const duplicates = problem.board.filter((each) => point?.duplicates.includes(each.key));
  const { sides = [], deferrals = [] } = point?.offers ?? {};
  const asChoice = ({ label, isAdvised, choice }: (typeof sides)[number]): Choice<Act> => ({
    label,
    hint: isAdvised ? 'as the primary advises' : undefined,
    isDefault: isAdvised,
    value: () => settle(person, problem, key, choice),
  });

  return {
    shown: point ? [point, ...duplicates].flatMap(describePoint) : [],
    question: `How do you rule on [${key}]?`,
    choices: [
      ...sides.map(asChoice),
      inOwnWords('Make my own call', (text) => settle(person, problem, key, { as: 'own', text })),
      ...deferrals.map(asChoice),
    ],
  };
}

async function settle(
  person: Api,
  { id: problemId, board }: Problem,
  key: string,
  choice: Inputs['board']['settle']['choice'],
): Promise<Undo> {
  const seen = { revision: board.find((each) => each.key === key)?.revision };
  const settled = await person.board.settle.mutate({ problemId, key, choice, seen });
  return onBoard(person, problemId, `the choice on [${key}]`, settled);
}

function onImported(person: Api, problem: Problem, { disagreementId }: CardOf<'imported'>): Asking {
  const imported = problem.importedDisagreements.find(({ id }) => id === disagreementId);
  const close = (resolution: 'accept' | 'reject' | 'defer') => async (): Promise<Undo> => {
    await person.board.resolve.mutate({ disagreementId, resolution });
    const undo = { rulings: [], closed: [{ disagreementId, resolution }] };
    return onBoard(person, problem.id, 'the last choice', { undo });
  };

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
  const { withdrawn, revision } = card;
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
        value: async () =>
          onBoard(
            person,
            problemId,
            'the confirmation',
            await person.board.confirm.mutate({
              problemId,
              adopted,
              withdrawn,
              seen: { revision },
            }),
          ),
      },
      ...concerns.map(({ key }) =>
        inOwnWords(`Make my own call on [${key}]`, (text) =>
          settle(person, problem, key, { as: 'own', text }),
        ),
      ),
    ],
  };
}

function onBoard(
  person: Api,
  problemId: number,
  of: string,
  { undo }: Outputs['board']['settle'],
): Undo {
  return { of, act: () => person.board.undo.mutate({ problemId, ...undo }) };
}
