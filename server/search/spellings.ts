import { termOf, type Term } from './terms';

/** What programmers shorten, each group with the word in full. Stemming cannot relate them. */
const SHORT_FORMS = `admin administrator, app application, arg argument, auth authentication,
  authn authentication, authz authorization, cert certificate, config configuration, cred credential,
  db database, dep dependency, dev developer, dir directory folder, doc documentation,
  env environment, func function, id identifier, infra infrastructure, js javascript, k8s kubernetes,
  lib library, mongo mongodb, msg message, param parameter, perf performance, pkg package,
  postgres postgresql, prod production, repo repository, spec specification, ssl tls, stat statistics,
  sync synchronize synchronise, temp tmp temporary, ts typescript, util utility, var variable`;

/** British and American endings, which the stemmer takes for different words. */
const ENDINGS: [RegExp, string][] = [
  [/(?<=...[iy])s(?=(e[ds]?|ing|ations?)$)/, 'z'],
  [/(?<=...[iy])z(?=(e[ds]?|ing|ations?)$)/, 's'],
  [/(?<=...)our(?=s?$)/, 'or'],
  [/(?<=...)or(?=s?$)/, 'our'],
  [/(?<=..en)c(?=es?$)/, 's'],
  [/(?<=..en)s(?=es?$)/, 'c'],
];

const SHORTEST_HALF = 3;
const PLAIN_WORD = /^[a-z]{2,24}$/i;

let groups: Term[][] | undefined;

/** The other ways in which the same word is written. */
export function spellingsOf({ text, stems }: Term): Term[] {
  groups ??= SHORT_FORMS.split(/,\s+/).map((group) => group.split(' ').map(termOf));
  const isIt = (other: Term): boolean => other.stems.join() === stems.join();
  const word = text.toLowerCase();

  return [
    ...groups.filter((group) => group.some(isIt)).flat(),
    ...ENDINGS.map(([ending, other]) => termOf(word.replace(ending, other))),
    ...(/^[a-z]+-[a-z]+$/.test(word) ? [termOf(word.replace('-', ''))] : []),
  ].filter((other) => !isIt(other));
}

/** `screen scraping` as `screenscraping`. */
export function writtenTogether(first: Term, second: Term): Term[] {
  const arePlain = PLAIN_WORD.test(first.text) && PLAIN_WORD.test(second.text);
  return arePlain ? [termOf(first.text + second.text)] : [];
}

/** `healthcheck` as `health check`, among every other cut: the index tells which are words. */
export function writtenApart({ text }: Term): Term[] {
  if (!PLAIN_WORD.test(text)) return [];

  return Array.from({ length: text.length - 2 * SHORTEST_HALF + 1 }, (_, index) => {
    const cut = index + SHORTEST_HALF;
    return termOf(`${text.slice(0, cut)} ${text.slice(cut)}`);
  });
}
