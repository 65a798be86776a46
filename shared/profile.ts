import { z } from 'zod';
import { Actor } from './actor.ts';
import { Problem, StatePin } from './state.ts';

export const FindingKind = z.enum(['entity', 'format', 'relation', 'near-duplicate', 'outlier']);
export type FindingKind = z.infer<typeof FindingKind>;

const HEADINGS: Record<FindingKind, string> = {
  entity: 'Entities',
  format: 'Formats',
  relation: 'Relations',
  'near-duplicate': 'Near-duplicates',
  outlier: 'Outliers',
};

/** One fact about a state, of whatever shape. */
export const Finding = z.object({
  kind: FindingKind,
  text: z.string(),
  /** The first few items that it is about, by path. */
  items: z.array(z.string()),
  /** How many it is about. */
  total: z.int(),
});
export type Finding = z.infer<typeof Finding>;

export const Findings = z.object({
  findings: z.array(Finding),
  /** What was sampled or left out, in sentences. */
  limits: z.array(z.string()),
});
export type Findings = z.infer<typeof Findings>;

/** What one version of a state holds, worked out without a model. */
export const Profile = Findings.extend({ state: StatePin });
export type Profile = z.infer<typeof Profile>;

/** The kinds that have findings, each under its heading. */
export function sectionsOf(findings: readonly Finding[]): { heading: string; findings: Finding[] }[] {
  return FindingKind.options
    .map((kind) => ({ heading: HEADINGS[kind], findings: findings.filter((each) => each.kind === kind) }))
    .filter((section) => section.findings.length > 0);
}

const MOST_NOTE_CHARS = 2000;
const MOST_CITATIONS = 20;

/** What the writer of a note gives. An `idea` is a note that suggests a task. */
export const NoteContent = z.object({
  kind: z.enum(['note', 'idea']),
  text: z
    .string()
    .trim()
    .min(1, 'A note needs some text.')
    .max(MOST_NOTE_CHARS, `A note holds up to ${MOST_NOTE_CHARS} characters. Split it.`),
  items: z
    .array(z.string())
    .min(1, 'A note must cite at least one item of the state.')
    .max(MOST_CITATIONS, `A note cites up to ${MOST_CITATIONS} items. Cite what holds them instead.`),
  topic: z.string().trim().max(200).optional(),
});
export type NoteContent = z.infer<typeof NoteContent>;

export const StoredNote = NoteContent.extend({
  by: Actor,
  at: z.string(),
  /** The person who last changed it. */
  editedBy: z.string().optional(),
});
export type StoredNote = z.infer<typeof StoredNote>;

/** A note, as seen from one version of a state. */
export const Note = StoredNote.extend({
  id: z.string(),
  /** The state that keeps it: this one, or one that this was captured from. */
  state: z.string(),
  /** Of its file. An edit names the hash that it replaces. */
  hash: z.string(),
  /** Those of its items that this version lacks. */
  gone: z.array(z.string()),
});
export type Note = z.infer<typeof Note>;

export const Notes = z.object({ notes: z.array(Note), problems: z.array(Problem) });
export type Notes = z.infer<typeof Notes>;

function describeAuthor({ by, editedBy }: StoredNote): string {
  const author = by.kind === 'agent' ? `agent ${by.name}` : by.name || 'a person';
  return editedBy === undefined ? author : `${author}, edited by ${editedBy || 'a person'}`;
}

/** Who wrote a note, under what topic, and where, if that is not the state `shown`. */
export function describeOrigin(note: Note, shown: string): string {
  const topic = note.topic ? `, on "${note.topic}"` : '';
  return `by ${describeAuthor(note)}${topic}${note.state === shown ? '' : `, from ${note.state}`}`;
}
