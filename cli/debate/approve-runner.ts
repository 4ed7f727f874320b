import { approveRunners } from '@/server/agents/setup/changes';
import { reviewersOf } from '@/server/agents/setup/participants';
import { layerFileOf } from '@/server/config/layer-file';
import { updateLayer } from '@/server/config/layers';
import { entryFor, sameName } from '@/server/config/reviewer-names';
import { readSettings } from '@/server/config/settings';
import type { YesOption } from '../arguments';
import { authorOf } from '../config/author';
import { layersOf } from '../config/target';
import { readCommandWarnings } from '../config/typed-command';
import { verifiedKey } from '../keys/keys';
import { askPerson } from '../person';
import { atTerminal } from '../questions';
import type { Session } from '../session';

/** Before the first run of an inherited runner. If nobody can be asked, the run itself refuses. */
export async function offerApproval(
  session: Session,
  name: string,
  options: YesOption,
): Promise<void> {
  const { project } = session;
  const settings = readSettings(project);
  const reviewer = reviewersOf(settings).find((each) => sameName(each.name, name));
  const command = entryFor(settings.secondary_commands, name);
  if (reviewer?.runner !== 'unapproved' || !command || !(options.yes || atTerminal())) return;

  const question = `Approve this command to run in ${settings.workdir}?`;
  await askPerson(
    session,
    options,
    question,
    command,
    readCommandWarnings(command, settings.workdir),
  );
  await verifiedKey(project);

  const target = { project, file: layerFileOf(project, 'project'), confirmed: true };
  const by = await authorOf(project, true);
  await updateLayer(target.file, (own) => approveRunners([command])(layersOf(target, own)), by);
}
