export interface Limit {
  key:
    | 'cycleRounds'
    | 'cycleMaxCostUsd'
    | 'cycleMaxTokens'
    | 'primaryTimeoutSeconds'
    | 'reviewerTimeoutSeconds'
    | 'maxConcurrentRuns'
    | 'keylessRunsPerDay'
    | 'questionDeadlineSeconds';
  label: string;
  hint: string;
  unit: 'count' | 'dollars' | 'minutes';
}

export const LIMITS = {
  rounds: { key: 'cycleRounds', unit: 'count', label: 'Rounds per click', hint: 'From 1 to 3.' },
  cost: {
    key: 'cycleMaxCostUsd',
    unit: 'dollars',
    label: 'Cost cap ($)',
    hint: 'Reported cost that stops them.',
  },
  tokens: {
    key: 'cycleMaxTokens',
    unit: 'count',
    label: 'Token cap',
    hint: 'Reported tokens that stop them.',
  },
  primaryTime: {
    key: 'primaryTimeoutSeconds',
    unit: 'minutes',
    label: "Primary's time limit (minutes)",
    hint: 'For one run.',
  },
  reviewerTime: {
    key: 'reviewerTimeoutSeconds',
    unit: 'minutes',
    label: "Reviewer's time limit (minutes)",
    hint: 'For one run.',
  },
  atOnce: {
    key: 'maxConcurrentRuns',
    unit: 'count',
    label: 'Runs at once',
    hint: 'Others wait their turn.',
  },
  keyless: {
    key: 'keylessRunsPerDay',
    unit: 'count',
    label: 'Runs a day without a key',
    hint: 'Those that agents and scripts start.',
  },
  deadline: {
    key: 'questionDeadlineSeconds',
    unit: 'minutes',
    label: 'Deadline for questions (minutes)',
    hint: 'An unanswered one then goes on with its assumption. 0 is no deadline.',
  },
} satisfies Record<string, Limit>;

const WHOLE = String.raw`(\d+|[1-9]\d{0,2}([,_\s]\d{3})+)`;
const COUNT = new RegExp(`^${WHOLE}$`);
const AMOUNT = new RegExp(String.raw`^(${WHOLE}(\.\d+)?|\.\d+)$`);

/** The value to store, or null for a blank field, which inherits. The server checks its range. */
export function readLimit(
  { unit }: Limit,
  typed: string,
): { value: number | null } | { error: string } {
  const text = (unit === 'dollars' ? typed.replace('$', '') : typed).trim();
  if (text === '') return { value: null };

  if (unit === 'count' && !COUNT.test(text)) return { error: 'Write a whole number in digits.' };
  if (!AMOUNT.test(text)) return { error: 'Write a number in digits, such as 2.5.' };

  const number = Number(text.replaceAll(/[,_\s]/g, ''));
  return { value: unit === 'minutes' ? Math.round(number * 60) : number };
}

export function showLimit({ unit }: Limit, value: number | null | undefined): string {
  if (value === null || value === undefined) return '';
  return String(unit === 'minutes' ? Number((value / 60).toFixed(2)) : value);
}
