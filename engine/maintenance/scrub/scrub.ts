import type { Actor } from '#shared/actor.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { type Choices, describeOriginals, type Scrubbed, Sensitive } from '#shared/scrub.ts';
import type { StateRef } from '#shared/state.ts';
import type { Snapshot } from '../../environments/snapshot.ts';
import type { Reword } from '../../environments/wording.ts';
import { Sandbox } from '../../sandboxes/sandbox.ts';
import type { Job } from '../../support/job.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { keyOf, type Lexicon, type Value } from './lexicon.ts';
import { describeAbsent, discover, idOf } from './scan.ts';
import { StandIns } from './stand-ins.ts';

/** Stores a version, with the chosen values replaced, as the state's next one. */
export async function scrubState(
  workspace: Workspace,
  { state: ref, ...choices }: Choices & { state: StateRef },
  actor: Actor,
  job: Job,
): Promise<Scrubbed> {
  const { states, scratch } = workspace;
  const original = states.get(ref);
  const label = `${original.name}@${original.version}`;
  const before = states.snapshot(original);
  const { lexicon, unsearched } = await discover(before, choices.texts, job);
  const { reword, counts, namesakes } = rewording(lexicon, chosenFrom(lexicon, choices), choices.spare);

  using staging = scratch.temporary('scrub');
  const objects = workspace.objects.layer(staging.path);
  const parts = { ...before.parts };
  for (const [name, part] of Object.entries(parts)) parts[name] = await part.reword(reword, objects, job);
  const notes = [
    ...(await describeAbsent(before, choices.texts, job)),
    ...describeNamesakes([...namesakes], choices.spare),
  ];
  if (counts.size === 0) return { ...original, unchanged: true, notes, replaced: [], unsearched };

  const after = { env: before.env, parts };
  await expectSound(workspace, before, after, job);
  const provenance = {
    source: `state:${label}, scrubbed`,
    capturedBy: actor.name,
    licence: original.licence,
  };
  const added = await states.add(original.name, after, provenance, job);
  const replaced = Sensitive.options.flatMap((kind) => {
    const each = [...counts].filter(([value]) => value.kind === kind);
    const count = each.reduce((sum, [, times]) => sum + times, 0);
    return count > 0 ? [{ kind, distinct: each.length, count }] : [];
  });
  return {
    ...added.state,
    unchanged: added.unchanged,
    notes: [...notes, describeOriginals(label)],
    replaced,
    unsearched,
  };
}

function chosenFrom(lexicon: Lexicon, { kinds = Sensitive.options, keep, texts }: Choices): Set<Value> {
  const values = lexicon.values();
  const ids = new Map(keep.length > 0 ? values.map((value) => [value, idOf(value)]) : []);
  const named = (text: string): Value[] => {
    const keys = new Map(Sensitive.options.map((kind) => [kind, keyOf(kind, text)]));
    return values.filter((value) => ids.get(value) === text || value.key === keys.get(value.kind));
  };
  const chosen = new Set([...values.filter(({ kind }) => kinds.includes(kind)), ...texts.flatMap(named)]);
  for (const text of keep) {
    const kept = named(text);
    if (kept.length === 0)
      throw new TaskwrightError(
        'bad-input',
        `The scan finds no "${text}" to keep. Give a value or an id that it lists.`,
      );
    for (const value of kept) chosen.delete(value);
  }
  return chosen;
}

function describeNamesakes(columns: string[], spare: string[]): string[] {
  const spared = columns.filter((column) => spare.includes(column));
  const replaced = columns.filter((column) => !spare.includes(column));
  const where = "where it may be part of something else's name";
  return [
    spared.length > 0 && `In ${spared.join(', ')}, a first or last name stays ${where}.`,
    replaced.length > 0 &&
      `In ${sample(replaced)}, a first or last name was also replaced ${where}. To leave those, scrub the old version again and spare the column.`,
  ].filter((note) => note !== false);
}

interface Rewording {
  reword: Reword;
  counts: Map<Value, number>;
  /** The columns in which a name may be a namesake, spared or not. */
  namesakes: Set<string>;
}

function rewording(lexicon: Lexicon, chosen: Set<Value>, spare: string[]): Rewording {
  const namesakes = new Set<string>();
  const standIns = new StandIns(lexicon.values());
  const counts = new Map<Value, number>();
  const reword: Reword = (wording) => {
    let [result, reached] = ['', 0];
    for (const hit of lexicon.hitsIn(wording, (each) => chosen.has(each))) {
      const { value, start, end } = hit;
      const column = lexicon.namesakeColumn(wording, hit);
      if (column) namesakes.add(column);
      if (column && spare.includes(column)) continue;
      counts.set(value, (counts.get(value) ?? 0) + 1);
      result += wording.text.slice(reached, start) + standIns.for(value.kind, wording.text.slice(start, end));
      reached = end;
    }
    return result + wording.text.slice(reached);
  };
  return { reword, counts, namesakes };
}

/** The new version must start, and keep each rule that the old one kept. */
async function expectSound(workspace: Workspace, before: Snapshot, after: Snapshot, job: Job): Promise<void> {
  const refusal = (cause: string): TaskwrightError =>
    new TaskwrightError(
      'bad-input',
      `Nothing was stored, since ${cause}\nKeep those values, or leave their kind out.`,
    );
  job.report({ message: 'Starting the new version' });
  await using sandbox = await Sandbox.start(after, workspace, job).catch((error: unknown) => {
    const { code, message } = describeError(error);
    throw code === 'broken' ? refusal(`the scrubbed state does not start. ${message}`) : error;
  });
  const { instance } = sandbox;
  const broken = (await instance.brokenRules?.()) ?? [];
  if (broken.length === 0) return;
  await instance.load(before, job);
  const already = (await instance.brokenRules?.()) ?? [];
  const newly = broken.filter((rule) => !already.includes(rule));
  if (newly.length > 0) throw refusal(`the stand-ins would break ${sample(newly)}.`);
}
