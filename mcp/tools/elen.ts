import type { z } from 'zod';
import type { Api } from '@/client/api';
import { elenInputs as inputs } from '@/server/memory/elen/inputs';
import { ELEN_TOOLS, type ElenToolName } from '../elen-names';
import { defineTool, type Tool } from '../tool';

const WRITERS: ElenToolName[] = ['elen_commit', 'elen_log_decision', 'elen_supersede'];

const BEST_FIRST = 'The best matches come first.';

const FOR_LESS: Partial<Record<ElenToolName, string>> = {
  elen_suggest: BEST_FIRST,
  elen_search_precedents: BEST_FIRST,
  elen_consolidate: 'The clusters sum up the pairs.',
};

function tool<Shape extends z.ZodRawShape>(
  name: ElenToolName,
  input: z.ZodObject<Shape>,
  run: (elen: Api['elen'], args: z.infer<z.ZodObject<Shape>>) => Promise<unknown>,
): Tool {
  return defineTool({
    name,
    description: `${ELEN_TOOLS[name].replace(/^./, (first) => first.toUpperCase())}.`,
    readOnly: !WRITERS.includes(name),
    forLess: FOR_LESS[name],
    args: input.shape,
    run: (api, args) => run(api.elen, args),
  });
}

export const elenTools = [
  tool('elen_commit', inputs.commit, (elen, args) => elen.commit.mutate(args)),
  tool('elen_log_decision', inputs.logDecision, (elen, args) => elen.logDecision.mutate(args)),
  tool('elen_expand', inputs.expand, (elen, args) => elen.expand.query(args)),
  tool('elen_suggest', inputs.search, (elen, args) => elen.suggest.query(args)),
  tool('elen_search_precedents', inputs.search, (elen, args) => elen.searchPrecedents.query(args)),
  tool('elen_supersede', inputs.supersede, (elen, args) => elen.supersede.mutate(args)),
  tool('elen_get_context', inputs.nothing, (elen) => elen.getContext.query()),
  tool('elen_status', inputs.nothing, async (elen) => ({
    // The caller's environment names these, not that of a server that may answer.
    agent: process.env.DECISIONTRAIL_AGENT || 'local',
    project: process.env.DECISIONTRAIL_PROJECT || 'local',
    ...(await elen.status.query()),
  })),
  tool('elen_get_competency', inputs.nothing, (elen) => elen.getCompetency.query()),
  tool('elen_consolidate', inputs.nothing, (elen) => elen.consolidate.query()),
];
