import { nameOf } from '../read/names';
import type { AdrDocument } from './render';

const LONGEST_SLUG = 60;
const NUMBERED = /^((?:[a-z]+[-_]?)?(?:[a-z]+[-_]){0,3})(\d{1,5})(?![a-z\d])/i;
const DATE = /^\d{4}-?\d\d-?\d\d/;

/** Names new files as those in the folder are named: `0007-…`, `adr-007-…` or `20240307-…`. */
export function namer(entries: string[]): (document: AdrDocument) => string {
  const dated = entries.filter((entry) => nameOf(entry).isDated);
  const numbered = entries.flatMap((entry) => {
    const [, prefix = '', digits = ''] = NUMBERED.exec(entry) ?? [];
    const isYear = /^(?:19|20)\d\d$/.test(digits);
    const isRecord = digits.length >= 3 || /^adr|^$/i.test(prefix);
    return digits && isRecord && !isYear ? [{ prefix, digits }] : [];
  });

  const [highest = { prefix: '', digits: '0000' }] = numbered.toSorted(
    (a, b) => Number(b.digits) - Number(a.digits),
  );
  let number = Number(highest.digits);
  const taken = new Set(entries.map((entry) => entry.toLowerCase()));

  return ({ title, date }) => {
    const opening =
      dated.length > numbered.length
        ? date.replaceAll('-', dated[0]?.[4] === '-' ? '-' : '')
        : highest.prefix + String(++number).padStart(highest.digits.length, '0');

    let file = `${opening}-${slugOf(title)}.md`;
    for (let copy = 2; taken.has(file.toLowerCase()); copy++) {
      file = `${opening}-${slugOf(title)}-${copy}.md`;
    }
    taken.add(file.toLowerCase());
    return file;
  };
}

/** The same number with the new title. A name that a person chose is kept. */
export function retitled(file: string, oldTitle: string, title: string): string {
  const opening = (DATE.exec(file) ?? NUMBERED.exec(file))?.[0];
  return file === `${opening}-${slugOf(oldTitle)}.md` ? `${opening}-${slugOf(title)}.md` : file;
}

function slugOf(title: string): string {
  const plain = title.normalize('NFKD').replaceAll(/(?<=[a-z])\p{M}+|['’]/giu, '');
  const words =
    plain
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const slug = [...words.join('-')].slice(0, LONGEST_SLUG + 1).join('');
  return (slug.length > LONGEST_SLUG ? slug.replace(/-[^-]*$/, '') : slug) || 'decision';
}
