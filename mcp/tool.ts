import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Api } from '@/client/api';

/** The client's side of one call. */
export interface Calling {
  /** Aborted if the client cancels the call. */
  signal?: AbortSignal;
  /** Tells the client how it is going, if it has asked. */
  report?: (message: string) => void;
}

/** What a tool adds to the paging that all of them get. */
interface Paging {
  /** For a list that need not be read to its end: a sentence on how to do with less. */
  forLess?: string;
  /** The last page is refused if a page was skipped, or the answer would be another by then. */
  mustBeCurrent?: boolean;
}

export interface Tool extends Paging {
  listing: ListedTool;
  /** It waits for agents, so later calls do not wait for it. */
  lingers: boolean;
  /** What is wrong with the arguments, if anything. */
  faultIn: (args: unknown) => string | undefined;
  /** The whole answer. Throws a `ZodError` for arguments that do not fit. */
  call: (api: Api, args: unknown, calling?: Calling) => Promise<string>;
  onceRead: (api: Api, args: unknown) => Promise<string | undefined>;
}

interface Definition<Shape extends z.ZodRawShape> extends Paging {
  name: `${'dlg' | 'elen'}_${string}`;
  /** Every word of it takes room in an agent's context. */
  description: string;
  readOnly?: boolean;
  lingers?: boolean;
  args: Shape;
  /** A string is given as it is, and anything else as JSON. */
  run: (api: Api, args: z.infer<z.ZodObject<Shape>>, calling: Calling) => Promise<unknown>;
  /** Records that the agent has had the last page, and gives the text that was recorded. */
  onceRead?: (api: Api, args: z.infer<z.ZodObject<Shape>>) => Promise<string | undefined>;
}

/** Models also write ids the way that they read them, as "12" or "#12". */
export const id = z.preprocess(
  (value) => (typeof value === 'string' && /^#?\d+$/.test(value) ? +value.replace('#', '') : value),
  z.int(),
);

const page = z.string().optional().describe('Only if an answer names one.');

export function defineTool<Shape extends z.ZodRawShape>(definition: Definition<Shape>): Tool {
  const { name, description, readOnly = false, lingers = false, run, onceRead } = definition;
  const { forLess, mustBeCurrent } = definition;
  const args = z.object(definition.args);

  return {
    listing: {
      name,
      description,
      inputSchema: inputSchemaOf(args.extend({ page })),
      annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
    },
    lingers,
    forLess,
    mustBeCurrent,
    faultIn(given) {
      const { error } = args.safeParse(given ?? {});
      return error && z.prettifyError(error);
    },
    async call(api, given, calling = {}) {
      const result = await run(api, args.parse(given ?? {}), calling);
      return typeof result === 'string' ? result : JSON.stringify(result, null, 2);
    },
    onceRead: async (api, given) => onceRead?.(api, args.parse(given)),
  };
}

function inputSchemaOf(args: z.ZodObject): ListedTool['inputSchema'] {
  const { properties, required } = z.toJSONSchema(args, {
    // The bounds of a safe integer would be repeated for every id.
    override({ jsonSchema }) {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  return { type: 'object', properties: properties as Record<string, object>, required };
}
