/** Brings a new draft into a script that the expert may have edited. */
import { type DraftedScript, fingerprintOfCode, fingerprintOfValue } from './drafted-script.ts';
import { isCheck } from './library.ts';
import { gapBetween, nameGivenBy, namesIn, neededBy, type Statement, sourceOf } from './statements.ts';

export interface Redrafted {
  script: DraftedScript;
  /** The expert's definitions and values that stand where the draft has something new to say. */
  overruled: string[];
}

/** Refreshes what is still as it was drafted, and keeps all that the expert added, edited or deleted. */
export function redraft(old: DraftedScript, fresh: DraftedScript): Redrafted {
  const overruled: string[] = [];
  const before = byKey(old.statements);
  const untouched = (each: Statement): boolean => old.drafted.code.get(each.key) === fingerprintOfCode(each);
  const theirs = new Set(old.statements.filter((each) => !untouched(each)));
  const code = new Map<string, string>();

  const renewed = fresh.statements.flatMap((statement): Statement[] => {
    const { key } = statement;
    const [was, then, now] = [before.get(key), old.drafted.code.get(key), fingerprintOfCode(statement)];
    if (was && theirs.has(was) && fingerprintOfCode(was) !== now) {
      if (then) code.set(key, then);
      if (then !== now && was.kind === 'definition') overruled.push(key);
      return [was];
    }
    if (was && !then) return [was];
    code.set(key, now);
    if (was) theirs.delete(was);
    else if (isSupport(statement) ? isImportedBy(theirs, statement) : then) return [];
    return [{ ...statement, lead: was?.lead || statement.lead }];
  });

  // A comment outlives the drafted code that it stood above.
  const leftOver = old.statements.flatMap((each): Statement[] => {
    if (theirs.has(each) || isSupport(each) || fresh.drafted.code.has(each.key)) return [each];
    const comment = each.lead.trimEnd();
    return comment ? [{ ...each, kind: 'comment', key: comment, code: comment, lead: '' }] : [];
  });
  const woven = weave(renewed, leftOver);
  const spare = new Set(woven.filter((each) => isSupport(each) && !theirs.has(each)));
  const needed = new Set(neededBy(sourceOf(woven.filter((each) => !spare.has(each))), [...spare]));
  const statements = woven.filter((each) => !spare.has(each) || needed.has(each));
  for (const each of spare) {
    if (needed.has(each)) code.set(each.key, fingerprintOfCode(each));
    else code.delete(each.key);
  }

  const frozen = renewValues(old, fresh, sourceOf(statements), overruled);
  const isTheirs = (key: string): boolean => [...theirs].some((each) => each.key === key) || !code.has(key);
  return {
    script: {
      statements: spaced(statements, old.statements, isTheirs),
      values: frozen.values,
      drafted: { code, values: frozen.drafted },
    },
    overruled,
  };
}

/** Adds a draft's checks and changes nothing else. Undefined if the script has another use for one of its names. */
export function graft(old: DraftedScript, addition: DraftedScript): DraftedScript | undefined {
  const before = byKey(old.statements);
  const wanted = addition.statements.filter(
    (each) => each.kind === 'definition' || (each.kind === 'import' && !isImportedBy(old.statements, each)),
  );
  const differs = (each: Statement): boolean => {
    const was = before.get(each.key);
    return !!was && (isCheck(each) || fingerprintOfCode(was) !== fingerprintOfCode(each));
  };
  const clashes = [...addition.drafted.values].some(([key, print]) => {
    const was = old.values.get(key);
    return was !== undefined && fingerprintOfValue(was) !== print;
  });
  if (clashes || wanted.some(differs)) return undefined;

  const last = (test: (each: Statement) => boolean): Statement[] => old.statements.filter(test).slice(-1);
  const firstHelper = old.statements.findIndex(
    (each) => isSupport(each) && each.kind === 'definition' && old.drafted.code.has(each.key),
  );
  const statements = weave(old.statements, [
    ...last(({ kind }) => kind === 'import'),
    ...wanted.filter(({ kind }) => kind === 'import'),
    ...last(isCheck),
    ...wanted.filter(isCheck),
    ...old.statements.slice(firstHelper - 1, firstHelper),
    ...wanted.filter((each) => each.kind === 'definition' && !isCheck(each)),
  ]);
  const added = wanted.filter(({ key }) => !before.has(key));
  return {
    statements: spaced(statements, old.statements, () => true),
    values: new Map([...addition.values, ...old.values]),
    drafted: {
      code: new Map([
        ...old.drafted.code,
        ...added.map((each) => [each.key, fingerprintOfCode(each)] as const),
      ]),
      values: new Map([...addition.drafted.values, ...old.drafted.values]),
    },
  };
}

/** Whether some code names a frozen value. */
export const reads = (source: string, key: string): boolean =>
  source.includes(`"${key}"`) || source.includes(`'${key}'`);

/** Helpers and imports, which are there only while something uses them. */
const isSupport = (each: Statement): boolean =>
  each.kind === 'import' || (each.kind === 'definition' && !isCheck(each));

/** Of two statements with one key, the first. */
const byKey = (statements: Statement[]): Map<string, Statement> =>
  new Map(statements.toReversed().map((each) => [each.key, each]));

/** As `from typing import Any` is by `from typing import Any, Optional`. */
function isImportedBy(statements: Iterable<Statement>, wanted: Statement): boolean {
  const name = nameGivenBy(wanted);
  const start = wanted.code.slice(0, -name.length);
  return (
    wanted.kind === 'import' &&
    [...statements].some(
      ({ code }) => code.startsWith(start) && !/ as /.test(code) && namesIn(code).includes(name),
    )
  );
}

/** Puts in those of `others` that `base` lacks, in their order, each after the one that it followed. */
function weave(base: Statement[], others: Statement[]): Statement[] {
  const woven = [...base];
  const unmatched = byKey(base);
  let place = 0;
  let floor = 0;
  for (const statement of others) {
    const match = base.includes(statement) ? statement : unmatched.get(statement.key);
    unmatched.delete(statement.key);
    if (match) place = Math.max(floor, woven.indexOf(match) + 1);
    else {
      while (statement.kind === 'definition' && woven[place]?.kind === 'import') place++;
      woven.splice(place++, 0, statement);
      floor = place;
    }
  }
  return woven;
}

/** The expert's own spacing stays wherever both neighbours do. */
function spaced(statements: Statement[], old: Statement[], isTheirs: (key: string) => boolean): Statement[] {
  return statements.map((statement, at) => {
    const above = statements[at - 1];
    const was = old.find(({ key }, index) => key === statement.key && old[index - 1]?.key === above?.key);
    const keeps = was && above && (isTheirs(statement.key) || isTheirs(above.key));
    return { ...statement, gap: keeps ? was.gap : gapBetween(above, statement) };
  });
}

function renewValues(
  old: DraftedScript,
  fresh: DraftedScript,
  source: string,
  overruled: string[],
): { values: Map<string, string>; drafted: Map<string, string> } {
  const [values, drafted] = [new Map<string, string>(), new Map<string, string>()];
  for (const [key, json] of new Map([...fresh.values, ...old.values])) {
    const [then, now] = [old.drafted.values.get(key), fresh.drafted.values.get(key)];
    const print = fingerprintOfValue(json);
    if (print !== then && print !== now) {
      values.set(key, json);
      if (then) drafted.set(key, then);
      if (now && now !== then) overruled.push(key);
    } else if (reads(source, key)) {
      values.set(key, fresh.values.get(key) ?? json);
      drafted.set(key, now ?? print);
    }
  }
  return { values, drafted };
}
