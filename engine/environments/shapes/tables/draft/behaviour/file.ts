import { type Behaviour, Behaviours } from '#shared/behaviour.ts';
import { BEHAVIOURS_FILE } from '#shared/task.ts';
import { sha256 } from '../../../../../support/hash.ts';
import { conform, parseYaml, toYaml } from '../../../../../support/yaml.ts';
import { type TaskFiles, textOf } from '../../../../../workspace/task-folder.ts';
import { hasComments, withLists } from './comments.ts';

/** What the expert has recorded, and the proposals that they have removed. */
export interface Recorded {
  behaviours: Behaviour[];
  dismissed: string[];
  /** The file as it was read, for its comments. */
  text?: string;
}

function listsIn(text: string): Behaviours {
  const { value } = parseYaml(text, BEHAVIOURS_FILE);
  return conform(Array.isArray(value) ? { statements: value } : (value ?? {}), BEHAVIOURS_FILE, Behaviours);
}

export function readBehaviours(files: TaskFiles): Recorded {
  const text = textOf(files, BEHAVIOURS_FILE) ?? '';
  const { statements, tuning, references, dismissed } = listsIn(text);
  return {
    behaviours: [
      ...statements.map((each) => ({ ...each, kind: 'statement' as const })),
      ...tuning.map((each) => ({ ...each, kind: 'tuning' as const })),
      ...references.map((each) => ({ ...each, kind: 'reference' as const })),
    ],
    dismissed,
    text,
  };
}

/** Null if there is nothing to keep. */
export function formatBehaviours({ behaviours, dismissed, text = '' }: Recorded): string | null {
  const ofKind = (wanted: Behaviour['kind']): object[] =>
    behaviours.flatMap(({ kind, ...fields }) => (kind === wanted ? [fields] : []));
  const lists = {
    statements: ofKind('statement'),
    tuning: ofKind('tuning'),
    references: ofKind('reference'),
    dismissed,
  };
  if (hasComments(text)) return withLists(text, listsIn(text), lists);
  const filled = Object.entries(lists).filter(([, list]) => list.length > 0);
  return filled.length > 0 ? toYaml(Object.fromEntries(filled)) : null;
}

/** Follows from what is run, so a proposal has the same id in every draft, and when it has been kept. */
export function idOf(behaviour: Behaviour): string {
  const runs =
    behaviour.kind === 'statement'
      ? [behaviour.sql, behaviour.role, behaviour.settings ?? {}, behaviour.setup, behaviour.watch ?? []]
      : [behaviour.kind === 'tuning' ? behaviour.sql : behaviour.table];
  // The letter keeps YAML from reading it as a number.
  return `b${sha256(JSON.stringify([behaviour.kind, ...runs])).slice(0, 7)}`;
}

export function subjectOf(behaviour: Behaviour): string {
  if (behaviour.kind === 'reference') return `rows of ${behaviour.table}`;
  if (behaviour.kind === 'tuning') return behaviour.name ?? 'tuned query';
  return behaviour.name ?? `statements${behaviour.role ? ` as ${behaviour.role}` : ''}`;
}
