import type { Dossier } from './dossier';

type OnPoint<T> = (dossier: Dossier, key: string) => readonly T[];

/** One view of the board asks for the same things about each point many times. */
export function perPoint<T>(find: OnPoint<T>): OnPoint<T> {
  const known = new WeakMap<Dossier, Map<string, readonly T[]>>();

  return (dossier, key) => {
    const byKey = known.get(dossier) ?? new Map<string, readonly T[]>();
    const found = byKey.get(key) ?? find(dossier, key);
    known.set(dossier, byKey.set(key, found));
    return found;
  };
}
