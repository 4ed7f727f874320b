import type { Rows } from '@/server/store/rows';
import { frequenciesOf } from './matches';
import { spellingsOf, writtenApart, writtenTogether } from './spellings';
import { isMeaningful, type Term } from './terms';
import { stemList } from './words';

/** A word by which texts on the same subject are looked for. */
export interface Keyword {
  /** Those of its spellings that the ledger has. */
  spellings: Term[];
  inTitle: boolean;
  /** So many texts have it that it relates nothing by itself. */
  isCommon: boolean;
}

const TERMS_WEIGHED = 80;
/** Each spelling costs a look-up, so only the first words of a title are also joined and cut. */
const COMPOUNDED = 16;
const KEYWORDS = 16;
const COMMON_SHARE = 0.1;
/** In a small ledger, a word in a large share of the texts may still be one problem's subject. */
const COMMON_AT_LEAST = 50;

/** Found in problems on any subject. */
const isListedFiller =
  stemList(`add again always approach best better change choice choose decide decision each every fix
    get go good handle issue just keep let like make many much need never new next now often one option
    other out over per pick policy problem project put revisit right same see set still strategy take thing time try two
    use versus via vs want way well without work already another anything around currently else even
    extra few first last later least less live long look lot move nothing once own run seem simple since
    something sometimes soon start twice until very wrong yet`);

/** The rarest words of the title and the context that the ledger has too, the title's first. */
export async function keywordsOf(
  db: Rows,
  title: Term[],
  context: Term[] = [],
): Promise<Keyword[]> {
  const words = [...wordsIn(title, true), ...wordsIn(context, false)];
  const distinct = words
    .filter((word, index) => words.findIndex(({ key }) => key === word.key) === index)
    .slice(0, TERMS_WEIGHED);

  const frequencies = await frequenciesOf(
    db,
    distinct.flatMap(({ spellings }) => spellings),
  );
  const common = Math.max(COMMON_AT_LEAST, (await db.searchDocument.count()) * COMMON_SHARE);

  return distinct
    .map(({ spellings, inTitle }) => ({
      spellings: spellings.filter((each) => frequencies.get(each)),
      inTitle,
      documents: Math.max(...spellings.map((each) => frequencies.get(each) ?? 0)),
    }))
    .filter(({ documents }) => documents > 0)
    .sort((a, b) => Number(b.inTitle) - Number(a.inTitle) || a.documents - b.documents)
    .slice(0, KEYWORDS)
    .map(({ documents, ...word }) => ({ ...word, isCommon: documents > common }));
}

function wordsIn(
  terms: Term[],
  inTitle: boolean,
): { key: string; spellings: Term[]; inTitle: boolean }[] {
  return terms.flatMap((term, index) => {
    const next = terms[index + 1];
    const isCompounded = inTitle && index < COMPOUNDED;
    const joined = isCompounded && next ? writtenTogether(term, next) : [];
    const own = isTelling(term)
      ? [term, ...spellingsOf(term), ...(isCompounded ? writtenApart(term) : [])]
      : [];

    return [own, joined].flatMap((spellings) =>
      spellings[0] ? { key: spellings[0].stems.join(' '), spellings, inTitle } : [],
    );
  });
}

export function isTelling(term: Pick<Term, 'text' | 'stems'>): boolean {
  const isFiller = isListedFiller(term.stems) || /^(\d{1,2}|[a-z])$/i.test(term.text);
  return isMeaningful(term) && !isFiller;
}
