import { ScriptError } from '../support/script.mjs';
import { generateDatabaseClient } from './database-client.mjs';
import { installDependencies } from './dependencies.mjs';
import { buildServer } from './server.mjs';
import { buildWeb } from './web.mjs';

const parts = { server: buildServer, web: buildWeb };

/** Installs and builds whatever is missing or outdated, for the named parts or all of them. */
export async function buildProduct(names = Object.keys(parts)) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown !== undefined) {
    throw new ScriptError(
      `There is no part called "${unknown}".`,
      `Name ${Object.keys(parts).join(' or ')}, or nothing to build both.`,
    );
  }

  await installDependencies();
  await generateDatabaseClient();
  for (const name of names) await parts[name]();
}
