import type { Shape } from '#shared/environment.ts';

/** What the window calls things, by the shape of what it shows. */
export const WORDS = {
  files: {
    title: 'Files',
    item: 'File',
    nothing: 'No files.',
    searched: 'The search looks at paths, and inside text files.',
    howToChange: 'Edit, move or drop files in the tree, or run tools in the console.',
    whereToSolve: 'in the tree, with the tools, or with a script',
    noOutputs: 'The solution writes no text and gives no final answer.',
  },
  tables: {
    title: 'Schema',
    item: 'Database',
    nothing: 'The database is empty.',
    searched: 'The search looks at names, rows and definitions.',
    howToChange: 'Run statements in the SQL console.',
    whereToSolve: 'in the SQL console, or with a script',
    noOutputs:
      'The solution gives no final answer. Rows and definitions need no rules: the draft checks what they mean.',
  },
  records: {
    title: 'Contents',
    item: 'Viewer',
    nothing: 'Nothing here yet.',
    searched: 'The search looks at titles, fields and text files.',
    howToChange: 'Make edits in the viewer, or run tools in the console.',
    whereToSolve: 'in the viewer, with the tools, or with a script',
    noOutputs: 'The solution writes no text and gives no final answer.',
  },
} satisfies Record<Shape, Record<string, string>>;

export type Words = (typeof WORDS)[Shape];

/** For a sandbox whose files are seen through a browser. */
export const BROWSER_WORDS: Words = {
  ...WORDS.files,
  item: 'Browser',
  howToChange:
    "Use the browser or the tools. A site's files never change, and nothing that an application keeps is compared.",
  whereToSolve: 'in the browser, with the tools, or with a script',
  noOutputs: 'The solution gives no final answer.',
};
