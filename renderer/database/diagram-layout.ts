import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import { count } from '#shared/format.ts';
import { type ForeignKey, type Relation, type Schema, titleOf, withoutPartitions } from '#shared/schema.ts';

export const HEAD = 28;
export const LINE = 17;
const MOST_LINES = 30;
const MOST_CHARACTERS = 30;
const GAP = 20;
const TIP = 8;

export const DETAILS = ['Names', 'Keys', 'Columns'] as const;
export type Detail = (typeof DETAILS)[number];

interface Line {
  text: string;
  role: 'key' | 'column' | 'note';
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {
  table: Relation;
  title: string;
  lines: Line[];
}

export interface Drawing extends Size {
  boxes: Box[];
  arrows: { key: ForeignKey; path: string }[];
}

const cut = (text: string): string =>
  text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;

function boxOf(table: Relation, schema: Schema, keys: readonly ForeignKey[], detail: Detail): Box {
  const linked = keys.flatMap(({ from, columns }) => (from === table.path ? columns : []));
  const shown = table.columns
    .filter(({ name }) => detail === 'Columns' || table.key.includes(name) || linked.includes(name))
    .slice(0, MOST_LINES)
    .map(({ name }): Line => ({ text: cut(name), role: table.key.includes(name) ? 'key' : 'column' }));
  const partitions = schema.relations.filter(({ parent }) => parent === table.path).length;
  const notes = [count(table.rows ?? 0, 'row'), ...(partitions > 0 ? [count(partitions, 'partition')] : [])];
  const lines = detail === 'Names' ? [] : [...shown, ...notes.map((text): Line => ({ text, role: 'note' }))];
  const title = cut(titleOf(table));
  const width = 20 + Math.max(title.length * 8.6, ...lines.map(({ text }) => text.length * 6.8));
  return { table, title, lines, x: 0, y: 0, width, height: HEAD + (lines.length && lines.length * LINE + 8) };
}

/** At a column's line if that is shown, and otherwise at the title. */
function portOf({ x, y, width, lines }: Box, [column = '']: string[]): Point {
  const at = lines.findIndex(({ text }) => text === cut(column));
  return { x: x + width / 2, y: y + (at < 0 ? HEAD / 2 : HEAD + (at + 0.7) * LINE) };
}

/**
 * Runs level through each rank of boxes, where the layout left room, and bends only between them.
 * `reach` has how far each rank reaches to either side, by its middle.
 */
function route(
  key: ForeignKey,
  [from, to]: [Box, Box],
  via: readonly Point[],
  reach: ReadonlyMap<number, number>,
): string {
  const [start, end] = [portOf(from, key.columns), portOf(to, key.references)];
  const way = Math.sign(end.x - start.x);
  const sideOf = ({ x }: Point): number => way * (reach.get(Math.round(x)) ?? 0);
  const stops = [start, ...via.slice(1, -1).filter(sideOf), end];
  const bends = stops.slice(1).map((next, at) => {
    const last = stops[at] as Point;
    const [out, into] = [last.x + sideOf(last), next.x - sideOf(next) - way * TIP];
    const middle = (out + into) / 2;
    return `H${out} C${middle},${last.y} ${middle},${next.y} ${into},${next.y}`;
  });
  return `M${start.x + (way * from.width) / 2},${start.y} ${bends.join(' ')} H${end.x - (way * to.width) / 2}`;
}

const loopOn = ({ x, y, width }: Box): string => `M${x + width - 34},${y} c0,-20 22,-20 22,0`;

/** Tables stand to the left of those that they refer to. Those with no relationship are in rows below. */
export function draw(schema: Schema, detail: Detail): Drawing {
  const { relations, foreignKeys } = withoutPartitions(schema);
  const boxes = new Map(
    relations
      .filter(({ kind }) => kind === 'table')
      .map((table) => [table.path, boxOf(table, schema, foreignKeys, detail)]),
  );
  const keys = foreignKeys.filter(({ from, to }) => boxes.has(from) && boxes.has(to));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: GAP, edgesep: 10, ranksep: detail === 'Names' ? 34 : 60 });
  for (const [at, { from, to }] of keys.entries()) {
    if (from === to) continue;
    for (const path of [from, to]) {
      const { width, height } = boxes.get(path) as Box;
      graph.setNode(path, { width, height });
    }
    graph.setEdge(from, to, {}, String(at));
  }
  if (graph.nodeCount() > 0) layout(graph);

  const size = { width: graph.graph().width ?? 0, height: graph.graph().height ?? 0 };
  const rowWidth = Math.max(size.width, 200 * Math.sqrt(boxes.size));
  const reach = new Map<number, number>();
  let free = { x: 0, y: size.height && size.height + GAP };
  for (const [path, box] of boxes) {
    if (graph.hasNode(path)) {
      const { x = 0, y = 0 } = graph.node(path);
      Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
      reach.set(Math.round(x), Math.max(box.width / 2, reach.get(Math.round(x)) ?? 0));
      continue;
    }
    if (free.x > 0 && free.x + box.width > rowWidth) free = { x: 0, y: size.height + GAP };
    Object.assign(box, free);
    free.x += box.width + GAP;
    size.width = Math.max(size.width, box.x + box.width);
    size.height = Math.max(size.height, box.y + box.height);
  }
  const arrows = keys.map((key, at) => {
    const ends = [boxes.get(key.from), boxes.get(key.to)] as [Box, Box];
    if (key.from === key.to) return { key, path: loopOn(ends[0]) };
    return { key, path: route(key, ends, graph.edge(key.from, key.to, String(at)).points ?? [], reach) };
  });
  return { ...size, boxes: [...boxes.values()], arrows };
}
