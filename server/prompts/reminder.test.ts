import { expect, test } from 'vitest';
import { reminderOf } from './reminder';

function decision(words: string) {
  const many = (item) => Array.from({ length: 1000 }, () => item);
  return {
    ...{ label: '#123456', problemId: 123456, voice: 'person', status: 'active', contested: true },
    ...{ title: `t${words}`, text: words, description: words, rationale: words },
    governs: { path: words },
    constraints: many(words),
    rejected: many({ title: words, reason: words }),
    dissent: many({ reviewer: words, resolution: null, objection: words }),
  };
}

test.for(['"', '\\', '😀', 'word '])(
  'three decisions made of %j fit, with a ruling each',
  (piece) => {
    const long = decision(piece.repeat(500));
    const text = reminderOf([long, long, long], 10_000);

    expect(text.length).toBeLessThanOrEqual(2000);
    expect(text.match(/^The developer said: "/gm)).toHaveLength(3);
  },
);
