import type { Reading } from '../shapes/records/reading.ts';

/** As `assets/notion_records.py` reads a page. */
export const NOTION_READING: Reading = {
  costly: { page: ['comment'], row: ['comment', 'block', 'page', 'database'], block: ['comment'] },
  fields: {
    database: ['title', 'description', 'icon', 'is_inline'],
    property: ['name', 'type', 'options', 'colors', 'format', 'relation', 'function', 'source'],
    block:
      'type text formatting mentions color icon url target caption cells checked language expression is_toggleable'.split(
        ' ',
      ),
  },
  sequences: ['cells', 'formatting'],
  // Each copy of a page has new ids, and so have the links into it.
  unsteady: { titles: {}, fields: {}, text: /\b[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b/g },
  cues: {
    formatting: /\b(bold|italic|underlin|strike|struck|inline code|(hyper)?link(s|ed|ing)? to)/i,
    mentions: /@-?mention|\b(an?|page|date|user) mention/i,
    colors: /\bcolou?r|\b(gr[ae]y|brown|orange|yellow|green|blue|purple|pink|red)\b/i,
  },
};
