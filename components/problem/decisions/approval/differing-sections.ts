const BEFORE_HEADING = /^(?=## )/m;

/** Both texts without the sections that they open and close with alike. */
export function differingSections(
  before: string,
  after: string,
): { before: string; after: string } {
  const old = before.split(BEFORE_HEADING);
  const fresh = after.split(BEFORE_HEADING);

  while (old.length > 0 && old[0] === fresh[0]) {
    old.shift();
    fresh.shift();
  }
  while (old.length > 0 && old.at(-1) === fresh.at(-1)) {
    old.pop();
    fresh.pop();
  }

  return { before: old.join('').trimEnd(), after: fresh.join('').trimEnd() };
}
