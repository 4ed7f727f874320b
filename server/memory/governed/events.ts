import { z } from 'zod';
import { defineEvent } from '@/server/store/event';

/** `forgotten` takes back an earlier `added` or `removed`. */
const PATH_CHANGES = ['added', 'removed', 'forgotten'] as const;

export type PathChange = (typeof PATH_CHANGES)[number];

/** In the stream of a record or of a problem. `paths` is a JSON array of paths and globs. */
export const governedPathsChanged = defineEvent(
  'governed.changed',
  z.object({ change: z.enum(PATH_CHANGES) }),
  ['paths'],
);

/** The existing paths that a record's text names, as a JSON array. It replaces an earlier list. */
export const governedPathsNamed = defineEvent('governed.named', z.object({}), ['paths']);
