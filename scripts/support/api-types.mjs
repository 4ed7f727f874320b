import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import ts from 'typescript';
import { inRoot, root } from './paths.mjs';

const KINDS = { query: 'Query', mutate: 'Mutation', subscribe: 'Subscription' };

/**
 * The client's type, with every input and output written out. A bundler of declarations would keep
 * the router's own type, and with it the context, Prisma, zod and XState.
 */
export function declareApi() {
  const entry = inRoot('client', 'api.ts');
  const { config } = ts.readConfigFile(inRoot('tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram([entry, inRoot('server/store/raw-imports.d.ts')], options);
  const checker = program.getTypeChecker();

  const exports = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(entry)),
  );
  const exported = (name) =>
    checker.getDeclaredTypeOfSymbol(exports.find((each) => each.name === name));
  const memberOf = (type, name) => checker.getTypeOfSymbol(checker.getPropertyOfType(type, name));
  const propertiesOf = (type) =>
    checker.getPropertiesOfType(type).filter(({ name }) => !name.startsWith('__@'));

  function commentOn(symbol) {
    const text = ts.displayPartsToString(symbol.getDocumentationComment(checker));
    return text ? `/** ${text} */\n` : '';
  }

  function write(type, outer = []) {
    // A type that contains itself cannot be written out.
    if (outer.includes(type)) return 'unknown';
    const inner = (part) => write(part, [...outer, type]);

    if (type.flags & ts.TypeFlags.Boolean) return 'boolean';
    if (type.isUnion()) return [...new Set(type.types.map(inner))].join(' | ');
    if (checker.isArrayLikeType(type) && type.getNumberIndexType()) {
      return `(${inner(type.getNumberIndexType())})[]`;
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) {
      return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
    }

    const fields = propertiesOf(type).map((field) => {
      const optional = field.flags & ts.SymbolFlags.Optional ? '?' : '';
      return `${commentOn(field)}${JSON.stringify(field.name)}${optional}: ${inner(checker.getTypeOfSymbol(field))};`;
    });
    const indexes = checker
      .getIndexInfosOfType(type)
      .map((info) => `[key: string]: ${inner(info.type)};`);
    return `{\n${[...fields, ...indexes].join('\n')}\n}`;
  }

  function writeRoute(api, inputs, outputs) {
    const names = propertiesOf(api).map(({ name }) => name);
    const verb =
      names.length === 1 && memberOf(api, names[0]).getCallSignatures().length > 0 && names[0];
    if (verb) {
      const output = verb === 'subscribe' ? checker.getTypeArguments(outputs)[0] : outputs;
      // tRPC gives `never` for a procedure that returns nothing.
      const written = output.flags & ts.TypeFlags.Never ? 'void' : write(output);
      return `${KINDS[verb]}<${write(inputs)}, ${written}>`;
    }

    const routes = propertiesOf(api).map((route) => {
      const parts = [api, inputs, outputs].map((type) => memberOf(type, route.name));
      return `${commentOn(route)}${JSON.stringify(route.name)}: ${writeRoute(...parts)};`;
    });
    return `{\n${routes.join('\n')}\n}`;
  }

  const procedures = readFileSync(new URL('api-preamble.txt', import.meta.url), 'utf8');
  const api = writeRoute(exported('Api'), exported('Inputs'), exported('Outputs'));
  return format(`${procedures}\nexport interface Api ${api}`, { parser: 'typescript' });
}
