import { expect, test } from 'vitest';
import { toDirectedGraph } from 'xstate/graph';
import { jobMachine } from '../job/chart';
import { graphOf } from './graph';
import { toMermaid } from './mermaid';

function jobDiagram() {
  const arrows = toDirectedGraph(jobMachine)
    .children.flatMap(({ edges }) => edges)
    .filter(({ source, target }) => source !== target)
    .map(({ source, target, label }) => `${source.key} --> ${target.key}: ${label.text}`);

  return ['stateDiagram-v2', `[*] --> ${jobMachine.config.initial}`, ...arrows].join('\n  ');
}

const section = (title, diagram) => `## ${title}\n\n\`\`\`mermaid\n${diagram}\n\`\`\`\n`;

test('machines/README.md shows the machines as they are', async () => {
  const page = [
    '# The charts\n',
    'Drawn from the machines, without the events that leave a state as it is. After changing a machine,',
    'run `npx vitest run charts-page --update`. [Architecture](../docs/architecture.md#the-charts) explains them.\n',
    section('Problem', toMermaid(graphOf('problem'))),
    section('Round', toMermaid(graphOf('round'))),
    section('Cycle', toMermaid(graphOf('cycle'))),
    section('Job', jobDiagram()),
  ];

  await expect(page.join('\n')).toMatchFileSnapshot('../README.md');
});
