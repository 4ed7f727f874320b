import { POINT_KEY } from '@/machines/stance';
import type { Quote } from '@/server/problems/quotes/types';
import { headline, type Fields } from './fields';
import type { Advice, PassageReading, ProposedPoint } from './types';

const STATUSES = ['agreed', 'disputed', 'open', 'decided'] as const;

/** Every point that comes back has a safe key, which no other has in any case. */
export function readPoints(answer: Fields): ProposedPoint[] {
  const points = answer.objects('points', 'topic', toPoint);
  const written = new Set(points.map((point) => point.key.toLowerCase()));
  const kept = new Map<string, ProposedPoint>();

  for (const point of points) {
    const twin = kept.get(point.key.toLowerCase());
    if (twin?.topic === point.topic && twin.primary === point.primary) {
      answer.warn(`Left out a repeat of point ${twin.key}.`);
    } else if (twin) {
      const key = freeKey(point.key, (each) => written.has(each) || kept.has(each));
      answer.warn(`Two points have the key ${twin.key}, so the later one is now ${key}.`);
      kept.set(key.toLowerCase(), { ...point, key });
    } else {
      kept.set(point.key.toLowerCase(), point);
    }
  }
  return [...kept.values()];
}

export function readAdvice(answer: Fields): Advice[] {
  return answer.objects('objections', 'reason', (item) => {
    const point = safeKey(item.text('point'));
    const recommendation = /^(accept|reject)(?:ed)?\.?$/i.exec(item.text('recommendation'))?.[1];
    if (!point || !recommendation) {
      item.warn(`Left out ${item.path}: it needs a point, and "accept" or "reject".`);
      return null;
    }

    return {
      point,
      reviewer: item.text('reviewer'),
      recommendation: recommendation.toLowerCase() === 'accept' ? 'accept' : 'reject',
      reason: item.text('reason'),
    };
  });
}

export function readPassageReadings(answer: Fields): PassageReading[] {
  return answer.objects('unclear', 'quote', (item) => {
    const quote = item.required('quote');
    const as = item.text('as').toLowerCase();
    if (!quote) return null;
    if (as === 'objection' || as === 'concern')
      return { quote, as, point: safeKey(item.text('point')) };

    item.warn(
      `Left out ${item.path}: an unclear passage can only be read as "objection" or "concern".`,
    );
    return null;
  });
}

export function readEvidence(owner: Fields): Quote[] {
  return owner.objects('evidence', 'quote', (item) => {
    const quote = item.required('quote');
    return quote ? { quote, source: item.text('source') } : null;
  });
}

function toPoint(item: Fields): ProposedPoint | null {
  const primary = item.text('primary');
  const topic = item.text('topic');
  if (!topic && !primary) {
    item.warn(`Left out ${item.path}: it has no topic or position.`);
    return null;
  }
  if (!topic) item.warn(`${item.path} has no topic, so its position's first line is used.`);

  return {
    key: keyOf(item, topic || primary),
    topic: topic || headline(primary),
    primary,
    status: statusOf(item),
    evidence: readEvidence(item),
  };
}

/** A missing key is made from the topic: a numbered one could name another point of the board. */
function keyOf(item: Fields, topic: string): string {
  const written = item.text('key');
  const key = safeKey(written) || safeKey(topic.toLowerCase()) || 'point';
  if (key !== unbracketed(written)) item.warn(`${item.path} has no usable key, so it is ${key}.`);
  return key;
}

function statusOf(item: Fields): ProposedPoint['status'] {
  const written = item.text('status').toLowerCase();
  const status = STATUSES.find((each) => each === written);
  if (!status) item.warn(`${item.path} has no known status, so it is open.`);
  return status ?? 'open';
}

function safeKey(written: string): string {
  const key = unbracketed(written);
  // Dots alone would be a path segment in a link, and `__proto__` is no ordinary property name.
  if (POINT_KEY.test(key) && /^[a-z\d]/i.test(key)) return key;

  const words = key.match(/[a-z\d]+/gi) ?? [];
  return words.join('-').slice(0, 32).replace(/-$/, '');
}

function unbracketed(key: string): string {
  return key.slice(0, 200).replace(/^[\s[(*`#]+|[\s\])*`:]+$/g, '');
}

function freeKey(key: string, isTaken: (lowerCaseKey: string) => boolean): string {
  for (let number = 2; ; number++) {
    const candidate = `${key.slice(0, 36)}-${number}`;
    if (!isTaken(candidate.toLowerCase())) return candidate;
  }
}
