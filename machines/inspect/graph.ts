import { groupsOf, type Group } from '../group-by';
import { INSPECTED } from './charts';
import { choicesIn, type Choice } from './choices';
import { labelOf } from './event-wording';
import { statesOf, transitionsOf, type Transition } from './transitions';
import { asTitle, inWords, type ChartName } from './wording';

export interface GraphNode {
  id: string;
  /** A `group` stands for most of the states, so that what they all do is drawn once. */
  kind: 'state' | 'group' | 'choice';
  label: string;
  /** The states that it stands for. */
  states: string[];
}

export interface GraphEdge {
  id: string;
  source: string;
  target: string;
  /** One for each way of taking it. Without a trigger, the chart takes it by itself. */
  labels: { trigger: string | null; condition: string | null; order: number | null }[];
}

export interface ChartGraph {
  initial: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** One way from one node to another, before the shared and the parallel ones are merged. */
interface Arrow {
  source: string;
  target: string;
  trigger: string | null;
  conditions: string[];
  order?: number;
}

/** A chart's machine as something that can be drawn. Transitions that stay are left out. */
export function graphOf(name: ChartName): ChartGraph {
  const inspected = INSPECTED[name];
  const states = statesOf(inspected);
  const transitions = transitionsOf(inspected);
  const choices = choicesIn(transitions);

  const chosen = new Set(choices.flatMap((choice) => choice.transitions));
  const { arrows, groups } = mergeShared(states, [
    ...transitions.filter((transition) => !chosen.has(transition)).flatMap(toArrow),
    ...choices.flatMap(arrowsThrough),
  ]);

  return {
    initial: inspected.chart.machine.root.initial.target[0]?.key ?? '',
    nodes: [
      ...states.map((id): GraphNode => ({ id, kind: 'state', label: asTitle(id), states: [id] })),
      ...groups,
      ...choices.map(({ name: id }): GraphNode => ({
        id,
        kind: 'choice',
        label: asTitle(id),
        states: [],
      })),
    ],
    edges: groupsOf(arrows, idOf).map(toEdge),
  };
}

function toArrow({ source, target, event, conditions }: Transition): Arrow[] {
  // Only a ledger of an earlier format takes this way in.
  if (event === 'cycle.paused') return [];
  return target ? [{ source, target, trigger: event && labelOf(event), conditions }] : [];
}

function arrowsThrough({ name, entries, routes }: Choice): Arrow[] {
  return [
    ...entries.map((entry) => ({ ...entry, target: name, trigger: 'Any event' })),
    ...routes.map((route, index) => ({ ...route, source: name, trigger: null, order: index + 1 })),
  ];
}

/** An arrow that leaves more than half of the states is drawn once, from a group of them. */
function mergeShared(states: string[], all: Arrow[]): { arrows: Arrow[]; groups: GraphNode[] } {
  const groups = new Map<string, GraphNode>();

  const alike = groupsOf(all, (arrow) => JSON.stringify({ ...arrow, source: null }));
  const arrows = alike.flatMap((same) => {
    const leaving = same.filter(({ source, target }) => source !== target);
    if (leaving.length <= states.length / 2) return leaving;

    const members = same.map(({ source }) => source);
    const group = groups.get(members.join()) ?? groupOf(members, states, groups.size + 1);
    groups.set(members.join(), group);
    return { ...same[0], source: group.id };
  });

  return { arrows, groups: [...groups.values()] };
}

function groupOf(members: string[], states: string[], number: number): GraphNode {
  const others = states.filter((state) => !members.includes(state)).map(asTitle);
  const label = others.length > 0 ? `Any state but ${others.join(', ')}` : 'Any state';

  return { id: `group${number}`, kind: 'group', label, states: members };
}

function toEdge(parallel: Group<Arrow>): GraphEdge {
  const [{ source, target }] = parallel;

  const labels = groupsOf(parallel, ({ conditions }) => conditions.join()).map((same) => {
    const [{ conditions, order = null }] = same;
    const trigger = same.flatMap((arrow) => arrow.trigger ?? []).join(' or ') || null;
    const condition = conditions.map(inWords).join(', ') || (trigger ? null : 'otherwise');
    return { trigger, condition, order };
  });
  return { id: idOf(parallel[0]), source, target, labels };
}

function idOf({ source, target }: Arrow): string {
  return `${source}-${target}`;
}
