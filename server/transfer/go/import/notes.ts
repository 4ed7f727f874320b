import type { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';
import { pointRuled, questionAnswered } from '@/server/debate/events';
import { noteAdded } from '@/server/problems/events';
import { answerMeta, rulingMeta } from '../bodies';
import { answerOpening, rulingIn } from '../rows/notes';
import type { Contribution, SourceAnalysis } from './analyses';
import type { ProblemWriter } from './writer';

const ASSUMED = 'Proceed with the stated assumption: ';

/** A contribution to write. `after` is the id of an analysis that must be there first. */
export interface Entry {
  row: Contribution;
  after?: number;
  write: () => Promise<void>;
}

type SideTaken = Pick<z.infer<typeof pointRuled.data>, 'side' | 'reviewer' | 'answer'>;

export function asNote(writer: ProblemWriter, row: Contribution): Entry {
  const data = writer.identityOf('contribution', row);
  return { row, write: () => writer.append(noteAdded, row, { data, texts: { body: row.body } }) };
}

/** Tells the person's rulings and answers from plain notes, by the Go program's rules. */
export class NoteReader {
  readonly #answers = new Set<number>();
  /** The questions that have an answer which names them. That outranks any that only quotes them. */
  readonly #named = new Set<string>();

  constructor(
    private readonly writer: ProblemWriter,
    private readonly analyses: SourceAnalysis[],
  ) {}

  read(row: Contribution): Entry {
    const meant = row.author === 'user' && (this.#asRuling(row) ?? this.#asAnswer(row));
    return meant || asNote(this.writer, row);
  }

  /** One on a point that has left the board decides nothing there, and stays a note. */
  #asRuling(row: Contribution): Entry | null {
    const ruling = rulingIn(row.body);
    const lists = ({ body }: SourceAnalysis): boolean =>
      body.points.some(({ key }) => key === ruling?.key);
    const latest = this.analyses.at(-1);
    if (!ruling || !latest || !lists(latest)) return null;

    const { writer } = this;
    const data = {
      ...writer.identityOf('contribution', row),
      key: ruling.key,
      ...this.#sideTaken(row, ruling.words, latest.row.author),
    };
    return {
      row,
      after: this.analyses.find(lists)?.row.id,
      write: () => writer.append(pointRuled, row, { data, texts: { body: ruling.words } }),
    };
  }

  #sideTaken(row: Contribution, words: string, primary: string): SideTaken {
    const none = { reviewer: null, answer: null };
    const answerId = parseJsonOrNull(rulingMeta, row.meta)?.linked_answer_id ?? 0;
    if (this.#answers.has(answerId)) {
      return { ...none, side: 'answer', answer: this.writer.uidOf('contribution', answerId) };
    }

    const agent = /: go with ([^()\n]{1,100}?) \(/.exec(words)?.[1];
    if (!agent) return { ...none, side: 'own' };
    if (agent === primary || agent === 'the primary') return { ...none, side: 'primary' };
    return { ...none, side: 'reviewer', reviewer: agent };
  }

  #asAnswer(row: Contribution): Entry | null {
    const meta = parseJsonOrNull(answerMeta, row.meta);
    const current = this.analyses.findLast((each) => each.row.id < row.id);
    const analysis = meta
      ? this.analyses.find((each) => each.row.id === meta.analysis_id)
      : current;
    if (!analysis || analysis.row.id < (current?.row.id ?? 0)) return null;

    const { questions } = analysis.body;
    const index =
      meta?.question_index ??
      questions.findIndex(({ question }) => row.body.startsWith(answerOpening(question)));
    const question = questions[index]?.question;
    const uid = this.writer.uidOf('question', analysis.row.id, index);
    if (question === undefined || (!meta && this.#named.has(uid))) return null;

    if (meta) this.#named.add(uid);
    this.#answers.add(row.id);

    const body = meta?.answer ?? row.body.slice(answerOpening(question).length);
    const identity = this.writer.identityOf('contribution', row);
    const data = { ...identity, question: uid, assumed: body.startsWith(ASSUMED) };
    return {
      row,
      after: analysis.row.id,
      write: () => this.writer.append(questionAnswered, row, { data, texts: { question, body } }),
    };
  }
}
