import fc from 'fast-check';

/** What means something to a language or a format that a value passes through. */
const TROUBLE = [
  ...[
    '"',
    "'",
    '\\',
    '"""',
    '`',
    '$$',
    '%s',
    '{',
    '}',
    '{x}',
    '$&',
    '#',
    '--',
    ';',
    ':',
    ',',
    '|',
    '*',
    '?',
    '[',
    '<b>',
  ],
  ...[
    ' ',
    '  ',
    '\t',
    '\n',
    '\r\n',
    '\r',
    '\u00a0',
    '\u2028',
    '\u0085',
    '\ufeff',
    '\u202e',
    '\u001b',
    '\u007f',
  ],
  ...[
    'é',
    'e\u0301',
    'ß',
    'İ',
    '日本',
    '😀',
    '\uffff',
    '\\N',
    '\\.',
    'NULL',
    'null',
    'true',
    '007',
    '1e3',
    '-',
    '.',
  ],
  ...['__proto__', 'constructor', 'a', 'A', 'Total', '12.50', '2024-02-29'],
];

export const text = fc.oneof(
  { weight: 4, arbitrary: fc.string({ unit: fc.constantFrom(...TROUBLE), maxLength: 5 }) },
  { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 8 }) },
);

/** Never empty, and short enough for a PostgreSQL identifier. */
export const name = fc
  .oneof(fc.string({ unit: fc.constantFrom(...TROUBLE), minLength: 1, maxLength: 3 }), text)
  .filter((each) => each !== '' && Buffer.byteLength(each) < 40);

export const fileName = fc
  .tuple(name, fc.constantFrom('', '', '.txt', '.csv', '.json', '.md', '.yaml'))
  .map((parts) => parts.join(''))
  .filter((each) => !each.includes('/') && !['.', '..'].includes(each));

export const bytes = fc.uint8Array({ maxLength: 20 });

const table = fc
  .array(fc.tuple(text, text), { maxLength: 3 })
  .map((rows) => rows.map((row) => `${row}\n`).join(''));

export const json = fc.letrec((self) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(text, fc.constantFrom(null, true, false, 0, -1, 0.1, 1e21, 2 ** 53)),
    fc.array(self('value'), { maxLength: 2 }),
    fc.dictionary(text, self('value'), { maxKeys: 2, noNullPrototype: true }),
  ),
})).value;

export const document = fc.oneof(
  text,
  table,
  json.map((value) => JSON.stringify(value)),
);

export const some = (arbitrary, minLength = 0) => fc.array(arbitrary, { minLength, maxLength: 4 });

/** Pairs of a path and its content, as `writeFiles` takes them. No path lies below a file. */
export const files = (names = fileName) =>
  fc
    .array(
      fc.tuple(fc.array(names, { minLength: 1, maxLength: 3 }), fc.oneof(document, bytes, fc.constant(null))),
      {
        maxLength: 6,
      },
    )
    .map((all) => all.map(([steps, content]) => [`${steps.join('/')}/`, content]))
    .map((all) => all.filter(([path], at) => !all.some(([other], to) => to !== at && other.startsWith(path))))
    .map((all) =>
      all.map(([path, content]) => (content === null ? [path, ''] : [path.slice(0, -1), content])),
    );

/** One of a list, by any number. */
export const pick = (list, index) => list[index % list.length];
