import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { POINT_KEY } from '@/machines/stance';
import { limits, MEBIBYTE } from '@/server/limits';

/** The number that people see, such as the 12 of #12. */
export const id = z
  .int()
  .positive()
  .max(2 ** 31 - 1);

export const onProblem = z.object({ problemId: id });

export const onProblems = z.object({
  problemIds: z
    .array(id)
    .min(1, 'must name a problem')
    .max(50, 'must name at most 50 problems for one run'),
});

export const onJob = z.object({
  jobId: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[0-9a-f]{12}$/, 'a job id is 12 hexadecimal digits'),
});

/** Made up by the caller of long work, who can then follow and stop it through `longWork`. */
export const followed = { workId: z.uuid().optional() };

/** Kept exactly as it came. */
export const rawText = z.string().refine((value) => Buffer.byteLength(value) <= limits.textBytes, {
  error: `is larger than the limit of ${limits.textBytes / MEBIBYTE} MiB for one text`,
  params: { tooLarge: true },
  abort: true,
});

/** Typed by someone, so its line endings and outer space mean nothing. */
export const text = rawText.overwrite((value) =>
  value.replaceAll('\r\n', '\n').trim().toWellFormed(),
);

export const requiredText = text.min(1, 'must not be blank');

/** `d-3`, or for an approved problem `p-12`. */
export const onRecord = z.object({ id: requiredText.max(100) });

export const title = requiredText
  .max(500, 'must be at most 500 characters')
  .overwrite((value) => value.replaceAll(/\s+/g, ' '));

export const pointKey = z
  .string()
  .trim()
  .regex(POINT_KEY, 'must be the key of a point, such as K1');

export const absolutePath = z.string().refine(isAbsolute, 'must be an absolute path');

export const digest = z
  .string()
  .regex(/^[0-9a-f]{64}$/, 'must be the digest of the brief that was shown');

/** A preset's key or a listed model's id. Left out, the saved default; `none`, the tool's own. */
export const model = z.string().max(200).optional();

/** A date as people type it, such as 2027-03-01, 1 March or in 2 weeks. */
export const typedDay = text.max(100, 'must be a date');

export const newProblem = z.object({ title, context: text.default(''), parentId: id.nullish() });

export const proposal = z.object({ title, description: text.default('') });

/** What the caller was shown of the things that a write replaces. It is refused if one has changed. */
export function seen<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodOptional<z.ZodObject<{ -readonly [Name in keyof Shape]: z.ZodOptional<Shape[Name]> }>> {
  return z.object(shape).partial().optional();
}

export const seenAnswer = seen({
  answer: rawText,
  assumption: rawText,
  rulingIds: z.record(pointKey, id.nullable()),
});

/** One that is left out is carried over from the earlier approval of the same decision. */
export const approvalTerms = {
  note: text.optional(),
  addenda: z.boolean().optional(),
  nothingToBuild: z.boolean().optional(),
};

export const rulingChanges = z
  .array(
    z.object({
      key: pointKey,
      from: id.nullable(),
      to: id.nullable(),
      mergedInto: pointKey.optional(),
    }),
  )
  .max(1000);
