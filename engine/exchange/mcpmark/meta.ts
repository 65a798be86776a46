import { isDeepStrictEqual } from 'node:util';
import { isNode, parseDocument } from 'yaml';
import { z } from 'zod';
import { type Difficulty, INSTRUCTION_FILE, type TaskDetails } from '#shared/task.ts';
import type { McpmarkState } from '../../environments/harnesses.ts';
import { ifJson, toJson } from '../../support/json.ts';
import { defaultDetails, type TaskFolder, textOf } from '../../workspace/task-folder.ts';
import type { Address } from './address.ts';

export const META = 'meta.json';

const LEVELS: Record<Difficulty, string> = { easy: 'L1', medium: 'L2', hard: 'L3' };
const DIFFICULTIES = new Map<unknown, Difficulty>([
  ['L1', 'easy'],
  ['L2', 'medium'],
  ['L3', 'hard'],
]);
const SUMMARY_LENGTH = 240;

type Json = Record<string, unknown>;

const Text = z.union([z.string().trim().min(1), z.number().transform(String)]);
const lenient = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);

/** What we read of a task's `meta.json`. MCPMark runs a task whatever that holds, so nothing in it is a fault. */
const Meta = z
  .object({
    task_id: lenient(Text),
    task_name: lenient(Text),
    category_id: lenient(Text),
    category_name: lenient(Text),
    author: lenient(Text),
    created_at: lenient(Text),
    difficulty: lenient(Text),
    tags: lenient(z.array(Text)),
    mcp: lenient(z.array(Text)),
    meta_data: lenient(z.object({ taskwright_id: lenient(Text), taskwright_state: lenient(Text) })),
  })
  .partial();
export type Meta = z.infer<typeof Meta>;

/** Undefined where MCPMark could not read it either. */
export const objectIn = (bytes: Buffer | undefined): Json | undefined =>
  ifJson(String(bytes), z.record(z.string(), z.unknown()));

export const readMeta = (bytes: Buffer | undefined): Meta => Meta.parse(objectIn(bytes) ?? {});

export function detailsIn(meta: Meta, { suite, category, name }: Address): TaskDetails {
  return {
    title: meta.task_name ?? defaultDetails(name, undefined).title,
    category: meta.category_name ?? meta.category_id ?? category,
    tags: meta.tags ?? [],
    author: meta.author ?? '',
    difficulty: DIFFICULTIES.get(meta.difficulty) ?? (suite === 'easy' ? 'easy' : 'hard'),
  };
}

const keysFor = ({ title, category, author, difficulty, tags }: TaskDetails): Json => ({
  task_name: title,
  category_name: category,
  author,
  difficulty: LEVELS[difficulty],
  tags,
});

/** A state that MCPMark does not know, and the category that selects it. */
export interface OwnState extends Pick<McpmarkState, 'metaData'> {
  category: string;
}

const metaDataOf = (task: TaskFolder, { metaData }: OwnState): Json => ({
  ...metaData,
  taskwright_id: task.id,
  taskwright_digest: task.digest,
  taskwright_state: task.state?.digest,
});

export function newMeta(task: TaskFolder, { service, name }: Address, state: OwnState): Buffer {
  const meta = {
    task_id: name,
    task_name: task.title,
    category_id: state.category,
    category_name: task.category,
    description: summarise(textOf(task.files, INSTRUCTION_FILE) ?? ''),
    author: task.author,
    created_at: task.createdAt ?? new Date().toISOString().slice(0, 10),
    difficulty: LEVELS[task.difficulty],
    tags: task.tags,
    mcp: [service],
    meta_data: metaDataOf(task, state),
  };
  return Buffer.from(toJson(meta));
}

/** An imported task's own `meta.json`, or its lack of one, with only what has changed here brought up to date. */
export function updatedMeta(task: TaskFolder, address: Address, state?: OwnState): Buffer | undefined {
  const bytes = task.files.get(META);
  const object = objectIn(bytes);
  const was = keysFor(detailsIn(readMeta(bytes), address));
  const changes = Object.entries(keysFor(task)).filter(([key, value]) => !isDeepStrictEqual(was[key], value));
  if (state) {
    const described = { ...Object(object?.meta_data), ...metaDataOf(task, state) };
    changes.push(['category_id', state.category], ['meta_data', described]);
  }
  if (changes.length === 0) return bytes;
  if (!object) return Buffer.from(toJson(Object.fromEntries(changes)));
  return Buffer.from(changes.reduce((text, [key, value]) => withValue(text, key, value), String(bytes)));
}

/** Leaves every other byte as it is, so that the change reads well in a pull request. */
function withValue(text: string, key: string, value: unknown): string {
  const [, lineEnd = '', indent = ''] = /(\r?\n)([ \t]*)"/.exec(text) ?? [];
  const json = JSON.stringify(value, null, indent).replaceAll('\n', lineEnd + indent);
  // JSON is YAML, whose parser knows where each value lies.
  const node = parseDocument(text).get(key, true);
  const [start, end] = (isNode(node) && node.range) || [];
  const edited =
    start === undefined
      ? text.replace(/\s*\}\s*$/, (close) => `,${lineEnd}${indent}"${key}": ${json}${close}`)
      : text.slice(0, start) + json + text.slice(end);
  const wanted = { ...JSON.parse(text), [key]: value };
  return isDeepStrictEqual(objectIn(Buffer.from(edited)), wanted) ? edited : toJson(wanted);
}

/** The first paragraph that is not a heading. */
function summarise(instruction: string): string {
  const [first = ''] = instruction
    .replace(/^#.*$/gm, '')
    .trim()
    .split(/\n\s*\n/);
  const line = first.replace(/\s+/g, ' ');
  return line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH).replace(/\s\S*$/, '')}…` : line;
}
