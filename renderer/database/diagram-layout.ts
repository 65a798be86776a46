import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import { count } from '#shared/format.ts';
import { type ForeignKey, type Relation, type Schema, titleOf, withoutPartitions } from '#shared/schema.ts';

export const HEAD = 28;
export const LINE = 17;
const MOST_LINES = 30;
const MOST_CHARACTERS = 30;
const GAP = 20;

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {
  table: Relation;
  title: string;
  lines: { text: string; role: 'key' | 'column' | 'note' }[];
}

export interface Drawing extends Size {
  boxes: Box[];
  arrows: { key: ForeignKey; path: string }[];
}

const cut = (text: string): string =>
  text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;

function boxOf(table: Relation, schema: Schema, keys: readonly ForeignKey[], allColumns: boolean): Box {
  const linked = keys.flatMap(({ from, columns }) => (from === table.path ? columns : []));
  const shown = table.columns
    .filter(({ name }) => allColumns || table.key.includes(name) || linked.includes(name))
    .slice(0, MOST_LINES);
  const partitions = schema.relations.filter(({ parent }) => parent === table.path).length;
  const note = count(table.rows ?? 0, 'row') + (partitions > 0 ? `, ${count(partitions, 'partition')}` : '');
  const lines: Box['lines'] = shown.map(({ name }) => ({
    text: cut(name),
    role: table.key.includes(name) ? 'key' : 'column',
  }));
  lines.push({ text: note, role: 'note' });
  const title = cut(titleOf(table));
  const width = 20 + Math.max(title.length * 9, ...lines.map(({ text }) => text.length * 6.8));
  return { table, title, lines, x: 0, y: 0, width, height: HEAD + lines.length * LINE + 8 };
}

/** Rounds each bend off, from the middle of one stretch to the middle of the next. */
function curveThrough(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, at) => {
    const next = points[at + 1];
    if (at === 0 || !next) return `${at === 0 ? 'M' : 'L'}${x},${y}`;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return steps.join(' ');
}

const loopOn = ({ x, y, width }: Box): string => `M${x + width - 34},${y} c0,-20 22,-20 22,0`;

/** Tables stand to the left of those that they refer to. Those with no relationship are in rows below. */
export function draw(schema: Schema, allColumns: boolean): Drawing {
  const { relations, foreignKeys } = withoutPartitions(schema);
  const boxes = new Map(
    relations
      .filter(({ kind }) => kind === 'table')
      .map((table) => [table.path, boxOf(table, schema, foreignKeys, allColumns)]),
  );
  const keys = foreignKeys.filter(({ from, to }) => boxes.has(from) && boxes.has(to));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: GAP, edgesep: 10, ranksep: 36 });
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
  let free = { x: 0, y: size.height && size.height + GAP };
  for (const [path, box] of boxes) {
    if (graph.hasNode(path)) {
      const { x = 0, y = 0 } = graph.node(path);
      Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
      continue;
    }
    if (free.x > 0 && free.x + box.width > rowWidth) free = { x: 0, y: size.height + GAP };
    Object.assign(box, free);
    free.x += box.width + GAP;
    size.width = Math.max(size.width, box.x + box.width);
    size.height = Math.max(size.height, box.y + box.height);
  }
  const arrows = keys.map((key, at) => ({
    key,
    path:
      key.from === key.to
        ? loopOn(boxes.get(key.from) as Box)
        : curveThrough(graph.edge(key.from, key.to, String(at)).points ?? []),
  }));
  return { ...size, boxes: [...boxes.values()], arrows };
}
