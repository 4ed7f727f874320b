import { oneLine, print } from '../output';
import type { Session } from '../session';

/** Says so if a problem's code is not in this tree. It reads files and asks git, so it is not quick. */
export async function printAbsence(api: Session['api'], problemId: number): Promise<void> {
  const { absence } = await api.drift.ofProblem.query({ problemId });
  if (absence) print(oneLine(absence));
}
