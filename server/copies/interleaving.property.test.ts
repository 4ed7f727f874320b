import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyMerge, resumeMerges } from '@/server/checkpoints/apply-merge';
import { captureResult, takeCheckpoint } from '@/server/checkpoints/capture';
import { planMerge } from '@/server/checkpoints/plan-merge';
import { useCheckpointWorker } from '@/server/testing/checkpoint-process';
import { backwards } from '@/server/testing/checkpoints';
import { tempProject } from '@/server/testing/folders';
import { copyOf } from './layout';
import { prepareCopy } from './prepare';

const startWorker = useCheckpointWorker();

// A tree is a few files of a few slots each, with fixed lines between. One file starts out absent.
const [FILES, SLOTS] = [['a.txt', 'src/b.txt', 'src/c.txt', 'new/d.txt'], 3];
const ABSENT = 'new/d.txt';
const place = fc.tuple(fc.constantFrom(...FILES), fc.nat(SLOTS - 1));
const places = (maxLength: number) => fc.array(place, { maxLength });

const textOf = (slots: string[]) =>
  slots.map((slot, index) => `${slot}\n(${index}\n${index})\n`).join('');
const UNTOUCHED = Array.from({ length: SLOTS }, (_, index) => `base ${index}`);

function slotsIn(folder: string, file: string): string[] {
  const location = path.join(folder, file);
  if (!fs.existsSync(location)) return [...UNTOUCHED];

  const text = fs.readFileSync(location, 'utf8');
  const slots = text
    .split('\n')
    .filter((_, line) => line % 3 === 0)
    .slice(0, SLOTS);
  expect(text).toBe(textOf(slots));
  return slots;
}

function write(folder: string, [file, slot]: [string, number], text: string) {
  const slots = slotsIn(folder, file).with(slot, text);
  fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  fs.writeFileSync(path.join(folder, file), textOf(slots));
}

/** Apply, revert and undo come in turn. `killAt` counts the merge's writes to the tree. */
const merges = fc.array(
  fc.record({
    before: places(1),
    killAt: fc.option(fc.integer({ min: 1, max: 6 }), { freq: 2 }),
    whileDead: places(1),
  }),
  { minLength: 3, maxLength: 3 },
);

test('no interleaving of edits, apply, revert, undo and kills loses a line of either', async () => {
  const seen = { applied: 0, refused: 0, killed: 0, sameFile: 0 };

  const property = fc.asyncProperty(
    places(2),
    fc.array(place, { minLength: 2, maxLength: 4 }),
    merges,
    async (uncommitted, agents, steps) => {
      const project = tempProject(
        Object.fromEntries(
          FILES.filter((file) => file !== ABSENT).map((file) => [file, textOf(UNTOUCHED)]),
        ),
      );
      const { root } = project;
      for (const at of uncommitted) write(root, at, 'uncommitted');
      const start = FILES.map((file) => slotsIn(root, file));

      const copy = await copyOf(project, root);
      await prepareCopy(project, copy, {
        excludes: [],
        signal: new AbortController().signal,
        onProgress() {},
      });
      const checkpoint = await takeCheckpoint(project, copy.tree);
      for (const at of agents) write(copy.tree, at, `agent ${at}`);
      const result = await captureResult(project, checkpoint.id, { folder: copy.tree, of: root });

      const persons = new Map<string, string>();
      let count = 0;
      function edit(all: [string, number][]) {
        for (const at of all) {
          persons.set(String(at), `person ${++count}`);
          write(root, at, `person ${count}`);
        }
      }

      let [isIn, next] = [false, { before: result.after, after: result.before }];
      for (const { before, killAt, whileDead } of steps) {
        edit(before);
        const { steps: plan, digest } = await planMerge(project, backwards(next));
        seen.sameFile += plan.filter(({ isMerged }) => isMerged).length;

        let done;
        if (plan.some(({ action }) => action === 'conflict')) {
          seen.refused += 1;
          await expect(applyMerge(project, backwards(next), { digest })).rejects.toThrow(
            'conflict',
          );
        } else if (killAt === null) {
          done = await applyMerge(project, backwards(next), { digest });
        } else {
          const { signal, stdout } = await startWorker({
            project,
            revert: next,
            interrupt: { folder: root, nth: killAt, signal: 'SIGKILL' },
          });
          if (signal) edit(whileDead);
          seen.killed += Number(signal === 'SIGKILL');
          [done] = signal ? await resumeMerges(project) : [JSON.parse(stdout)];
        }
        if (done?.failed.length === 0)
          [isIn, next, seen.applied] = [!isIn, done.undo, seen.applied + 1];

        const expected = FILES.map((file, index) =>
          start[index].map((was, slot) => {
            const at = `${file},${slot}`;
            return (
              persons.get(at) ?? (isIn && agents.map(String).includes(at) ? `agent ${at}` : was)
            );
          }),
        );
        expect(FILES.map((file) => slotsIn(root, file))).toEqual(expected);
        expect(
          fs
            .readdirSync(root, { recursive: true })
            .filter((name) => !/^(src|new)?\/?([a-d]\.txt)?$/.test(name)),
        ).toEqual([]);
      }
    },
  );

  await fc.assert(property, {
    seed: 16,
    numRuns: 30,
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
});
