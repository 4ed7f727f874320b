import { z } from 'zod';

const ZONE = /(Z|[+-]\d\d:\d\d)$/;
const error = 'must be a time such as 2026-03-02T09:15:00Z';

/** Year first, which leaves nothing to guess, whatever the separators. */
const tidied = z
  .string()
  .trim()
  .toUpperCase()
  .overwrite((given) =>
    given
      .replace(/^(\d{4})[-/.](\d\d)[-/.](\d\d)[T ]/, '$1-$2-$3T')
      .replace(/(?<=:\d\d),(?=\d)/, '.')
      .replace(/ ?(?:UTC|GMT|Z)$/, 'Z')
      .replace(/ ?([+-]\d\d):?(\d\d)$/, '$1:$2')
      .replace(/(?<=T\d\d:\d\d)(?=Z|[+-])/, ':00'),
  );

/** A time that names its zone, in the form of RFC 3339. */
export const zonedTime = tidied
  .pipe(z.iso.datetime({ offset: true, error, abort: true }))
  .refine(hasFourDigitYear, error);

/** For a source that writes UTC with no zone, which JavaScript would read as local time. */
export const utcTime = tidied
  .overwrite((time) => (ZONE.test(time) ? time : `${time}Z`))
  .pipe(zonedTime)
  .transform((time) => new Date(time).toISOString());

/** An offset can carry a time past the years that an export may hold. */
function hasFourDigitYear(time: string): boolean {
  return /^\d{4}-/.test(new Date(time).toISOString());
}
