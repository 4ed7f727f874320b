import { router } from '../procedures';
import { debateProcedures } from './compat/debate';
import { problemProcedures } from './compat/problems';
import { settingsProcedures } from './compat/settings';
import { workProcedures } from './compat/work';

/** The Go program's JSON, for the faces that keep its contract: REST, the CLI and MCP. */
export const compatRouter = router({
  ...problemProcedures,
  ...debateProcedures,
  ...workProcedures,
  ...settingsProcedures,
});
