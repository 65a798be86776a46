import type { Thing } from './catalog.ts';
import { type Demand, demand, type Heading } from './demand.ts';
import { isDesigned } from './designed.ts';
import type { Freedom } from './freedom.ts';
import type { Phrasing } from './phrasing.ts';
import type { Scene } from './scene.ts';

/** How people name a type exactly. "Integer" and "text" are plain English too, and name only a family. */
const SPELLINGS: [type: RegExp, named: RegExp][] = [
  [/^bigint/, /bigint|bigserial|int8/i],
  [/^smallint/, /smallint|smallserial|int2/i],
  [/^double/, /double precision|float8/i],
  [/^timestamp.* with time zone/, /timestamptz|with (?:a )?time ?zone/i],
  [/^timestamp.* without/, /without (?:a )?time ?zone/i],
  [/^jsonb/, /jsonb/i],
];

export function columnDemand(scene: Scene, heading: Heading, column: Thing, freedom: Freedom): Demand {
  const { before, after, phrasing } = scene;
  const { on: table, name, traits } = column;
  const about = phrasing.about(name, after.columnNames(table));
  const own = { ...heading, paths: [table, name] };
  if (!isDesigned(scene, table, name)) {
    const old = before.get('column', name, table)?.traits;
    const changesFamily = old && old.family !== traits.family;
    return demand(
      own,
      'expect_column',
      [table, name, changesFamily ? typeOf(column, about, phrasing) : traits.type],
      {
        required: !!traits.required,
        default: traits.default ?? null,
        computed: old?.computed || traits.computed ? !!traits.computed : undefined,
      },
    );
  }
  const isFreeKey = freedom.keyOf(table) === name;
  const needsDefault =
    traits.default === 'generated' ? phrasing.speaksOf('generated') : phrasing.speaksOf('default');
  const mayBeEmpty = about.speaksOf('optional') && !traits.required;
  return demand(own, 'expect_column', [table, name, typeOf(column, about, phrasing)], {
    required:
      traits.required && phrasing.speaksOf('required') && !isFreeKey ? true : mayBeEmpty ? false : undefined,
    default: needsDefault
      ? (traits.default ?? (/no default|without (?:a )?default/i.test(about.text) ? null : undefined))
      : undefined,
    computed: traits.computed && phrasing.speaksOf('computed') ? true : undefined,
  });
}

/** A view's column need only be of the right sort, since its type follows from how its query is put. */
export function viewColumnDemand(heading: Heading, { on, name, traits }: Thing): Demand {
  const broad = { integer: 'number', decimal: 'number', date: 'moment', timestamp: 'moment' };
  const family = broad[traits.family as keyof typeof broad] ?? traits.family;
  return demand({ ...heading, paths: [on, name] }, 'expect_column', [on, name, `any ${family}`]);
}

/** In capitals or in backticks, even "integer" and "text" name one type. */
function isSpeltAsCode(type: string, { text }: Phrasing): boolean {
  const code = text.match(/`\w+`|\b[A-Z]{3,}\b/g) ?? [];
  return code.some((word) => word.replaceAll('`', '').toLowerCase().replace(/^int$/, 'integer') === type);
}

function typeOf({ traits }: Thing, about: Phrasing, whole: Phrasing): string {
  const { type = '', family, limits } = traits;
  const sizes = /\((\d+)(?:,(\d+))?\)/.exec(type);
  const sized =
    sizes &&
    new RegExp(
      String.raw`\(\s*${sizes[1]}\s*${sizes[2] ? String.raw`,\s*${sizes[2]}\s*` : ''}\)|\b${sizes[1]}[ -](?:char|letter|digit)`,
    );
  const isNamed =
    sized?.test(about.text) ||
    (!sizes && isSpeltAsCode(type, about)) ||
    (limits && whole.speaksOf('ownType') && whole.names(type)) ||
    SPELLINGS.some(([pattern, named]) => pattern.test(type) && named.test(about.text));
  if (isNamed) return type;
  // A sum or a count comes out as either, and its values tell the rest.
  const isLoose =
    family === 'integer'
      ? !/\bint(?:eger)?\b|whole|serial/i.test(about.text)
      : type === 'numeric' && !/numeric|decimal/i.test(about.text);
  return `any ${isLoose ? 'number' : family}`;
}
