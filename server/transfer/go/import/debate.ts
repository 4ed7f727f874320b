import { parseJsonOrNull } from '@/server/config/json-file';
import type { StoredReceipt } from '@/server/debate/dossier';
import { handoffRecorded, replyAdded } from '@/server/debate/events';
import { readReply } from '@/server/reading/replies/read-reply';
import { handoffBody } from '../bodies';
import { writeAnalysis, writeOutput, type Contribution, type SourceAnalysis } from './analyses';
import { asNote, NoteReader, type Entry } from './notes';
import type { RunOf } from './usage';
import { NOT_CHECKED, type ProblemWriter, type Step } from './writer';

/** The contributions, in the order that gives them their meaning: by id, whatever their times. */
export function debateSteps(
  writer: ProblemWriter,
  contributions: Contribution[],
  analyses: SourceAnalysis[],
  runOf: RunOf,
): Step[] {
  const reader = new ContributionReader(writer, analyses, runOf);
  const place = ({ row, after = 0 }: Entry): number => Math.max(row.id, after + 0.5);
  const entries = contributions.map((row) => reader.read(row)).sort((a, b) => place(a) - place(b));

  let latest = 0;
  return entries.map(({ row, write }) => {
    latest = Math.max(latest, Date.parse(row.created_at));
    return { at: new Date(latest).toISOString(), write };
  });
}

class ContributionReader {
  readonly #notes: NoteReader;
  /** The analysis that each reviewer was last sent. */
  readonly #shown = new Map<string, SourceAnalysis>();
  #current: SourceAnalysis | undefined;

  constructor(
    private readonly writer: ProblemWriter,
    private readonly analyses: SourceAnalysis[],
    private readonly runOf: RunOf,
  ) {
    this.#notes = new NoteReader(writer, analyses);
  }

  read(row: Contribution): Entry {
    switch (row.kind) {
      case 'context':
        return this.#notes.read(row);
      case 'proposal':
      case 'final':
        return this.#asOutput(row);
      case 'analysis':
        return this.#asAnalysis(row) ?? this.#unread(this.#asOutput(row), 'a raw answer');
      case 'handoff':
        return this.#asHandoff(row) ?? this.#unread(this.#asOpaque(row), 'a note');
      case 'review':
        return this.#asReply(row);
      default:
        return this.#asOpaque(row);
    }
  }

  #asOutput(row: Contribution): Entry {
    return { row, write: () => writeOutput(this.writer, row, this.runOf(row)) };
  }

  /** A note of the person's would reach the brief, which these never did. */
  #asOpaque(row: Contribution): Entry {
    return asNote(this.writer, { ...row, author: row.author === 'user' ? row.kind : row.author });
  }

  #unread(entry: Entry, keptAs: string): Entry {
    const { id, kind } = entry.row;
    this.writer.warnings.push(
      `The ${kind} in row ${id} of contributions could not be read, and is kept as ${keptAs}.`,
    );
    return entry;
  }

  #asAnalysis(row: Contribution): Entry | null {
    const analysis = this.analyses.find((each) => each.row === row);
    if (!analysis) return null;

    const previous = this.#current;
    this.#current = analysis;
    return { row, write: () => writeAnalysis(this.writer, analysis, previous) };
  }

  #asHandoff(row: Contribution): Entry | null {
    const { writer } = this;
    const body = parseJsonOrNull(handoffBody, row.body);
    const analysis = this.analyses.find((each) => each.row.id === body?.analysis_id);
    if (!body || !analysis) return null;

    this.#shown.set(body.to, analysis);
    const data = {
      ...writer.identityOf('contribution', row),
      reviewer: body.to,
      analysis: writer.uidOf('contribution', analysis.row.id),
      mode: body.mode,
      byHand: true,
      blind: false,
      asked: keysNeedingReview(analysis),
    };
    // With nothing marked as seen, the next handoff to this reviewer leaves nothing out.
    const texts = { handoff: body.text, seen: '{}' };
    return {
      row,
      after: analysis.row.id,
      write: () => writer.append(handoffRecorded, row, { data, texts }),
    };
  }

  #asReply(row: Contribution): Entry {
    const { writer } = this;
    const analysis = this.#shown.get(row.author) ?? this.#current;
    const keys = analysis?.body.points.map(({ key }) => key) ?? [];
    const read = readReply(row.body, { keys, asked: [] });

    const receipt: StoredReceipt = {
      ...read,
      quotes: read.quotes.map((quote) => ({ ...quote, check: NOT_CHECKED })),
      // There a reviewer's new concern reached the board only through the primary.
      newPoints: [],
    };
    const data = {
      ...writer.identityOf('contribution', row),
      reviewer: row.author,
      analysis: analysis ? writer.uidOf('contribution', analysis.row.id) : null,
      run: this.runOf(row),
      stances: read.stances.map(({ key, stance }) => ({ key, stance })),
      raised: [],
      // The other program states its board itself, so nothing in its replies is waited for.
      unclear: [],
      hasVerdict: true,
      sending: null,
      badQuotes: 0,
      imported: true as const,
    };
    const texts = { body: row.body, receipt: JSON.stringify(receipt) };
    return { row, write: () => writer.append(replyAdded, row, { data, texts }) };
  }
}

function keysNeedingReview({ body }: SourceAnalysis): string[] {
  return body.points
    .filter(({ status }) => status === 'open' || status === 'disputed')
    .map(({ key }) => key);
}
