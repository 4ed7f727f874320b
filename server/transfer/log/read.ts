import { createReadStream } from 'node:fs';
import { inUtf8 } from '@/server/encoding';
import { eventLineTooLong, limits } from '@/server/limits';
import { linesIn } from '@/server/lines';
import type { Arrival } from '@/server/store/union';
import { notText, requireFewValues } from '../parse-json';
import { refuseImport } from '../refusal';
import { closing, header, LOG_VERSION } from './format';

const CARRIAGE_RETURN = 0x0d;

export interface Line {
  place: string;
  record: object;
}

/** The events and numbers of an export, unchecked. Throws at the end if the file is not whole. */
export async function* readLog(file: string): AsyncGenerator<Arrival> {
  const found = { numbers: 0, events: 0 };
  let last: Line | undefined;

  for await (const line of linesOf(file)) {
    const { place, record } = line;
    if (!last) requireHeader(line);
    else if ('end' in last.record) throw refuseImport(`${place} comes after the closing line.`);
    else if ('numbering' in record) {
      found.numbers += 1;
      yield { place, kind: 'number', value: record.numbering };
    } else if (!('end' in record)) {
      found.events += 1;
      yield { place, kind: 'event', value: record };
    }
    last = line;
  }

  const end = closing.safeParse(last?.record).data?.end;
  if (!end)
    throw refuseImport(`The file is cut off. ${last?.place} is its last, and does not close it.`);
  if (end.events !== found.events || end.numbers !== found.numbers) {
    throw refuseImport(
      `${last?.place} counts ${end.events} events and ${end.numbers} numbers, but the file has ${found.events} and ${found.numbers}.`,
    );
  }
}

function requireHeader({ place, record }: Line): void {
  const version = header.safeParse(record).data?.version;
  if (version === LOG_VERSION) return;
  if (version === undefined) throw refuseImport(`${place} is not the header of an export.`);

  throw refuseImport(
    `The export has version ${version}, and this release reads version ${LOG_VERSION}.`,
    'Update Decision Ledger.',
  );
}

export async function* linesOf(file: string): AsyncGenerator<Line> {
  let number = 0;
  const tooLong = (): Error => eventLineTooLong(`Line ${number + 1}`);

  const chunks = inUtf8(createReadStream(file), notText);

  for await (const line of linesIn(chunks, limits.eventLineBytes, tooLong)) {
    // A carriage return by itself ends a line too.
    const whole = line.toString();
    for (const text of line.includes(CARRIAGE_RETURN) ? whole.split(/\r(?!$)/) : [whole]) {
      number += 1;
      const json = text.trim();
      if (json !== '') yield parseLine(`Line ${number}`, json);
    }
  }
}

function parseLine(place: string, json: string): Line {
  requireFewValues(place, json, limits.jsonLineValues);
  try {
    const record: unknown = JSON.parse(json);
    if (record instanceof Object) return { place, record };
  } catch {
    // The refusal below says all that helps.
  }
  throw refuseImport(`${place} is cut off, or is not a JSON object.`);
}
