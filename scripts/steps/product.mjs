import { ScriptError } from '../support/script.mjs';
import { generateDatabaseClient } from './database-client.mjs';
import { installDependencies } from './dependencies.mjs';
import { copyDriver } from './driver.mjs';
import { buildServer } from './server.mjs';
import { buildTypes } from './types.mjs';
import { buildWeb } from './web.mjs';

const parts = { server: buildServer, web: buildWeb, types: buildTypes };

/** Installs and builds whatever is missing or outdated, for the named parts or those that run. */
export async function buildProduct(names = ['server', 'web']) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown !== undefined) {
    throw new ScriptError(
      `There is no part called "${unknown}".`,
      `Name ${Object.keys(parts).join(', ')}, or nothing to build the first two.`,
    );
  }

  await installDependencies();
  await generateDatabaseClient();
  await copyDriver();
  for (const name of names) await parts[name]();
}
