import {
  describeOrigin,
  type Finding,
  type Note,
  type Notes,
  type Profile,
  sectionsOf,
} from '#shared/profile.ts';

/** A profile as lines of text. With `most`, only that many findings of each kind, each citing that many items. */
export function describeProfile({ findings, limits }: Profile, most = Infinity): string[] {
  const lines = sectionsOf(findings).flatMap((section) => [
    section.findings.length > most
      ? `${section.heading} (${most} of ${section.findings.length})`
      : section.heading,
    ...section.findings.slice(0, most).flatMap((finding) => describeFinding(finding, most)),
  ]);
  return [...(lines.length > 0 ? lines : ['Nothing to profile.']), ...limits];
}

function describeFinding({ text, items, total }: Finding, most: number): string[] {
  const shown = items.slice(0, most);
  const more = total > shown.length ? ` and ${total - shown.length} more` : '';
  return [`- ${text}`, `  ${shown.join(', ')}${more}`];
}

/** `shown` is the state that they are seen from. */
export function describeNotes({ notes, problems }: Notes, shown: string): string[] {
  return [...notes.flatMap((note) => describeNote(note, shown)), ...problems.map(({ message }) => message)];
}

function describeNote(note: Note, shown: string): string[] {
  const items = note.items.map((path) => (note.gone.includes(path) ? `${path} (gone)` : path));
  // Indented, so that no note's text can pass for the heading of another.
  const body = `${note.text}\nCites: ${items.join(', ')}`.split('\n').map((line) => `  ${line}`);
  return [`- ${note.kind} ${note.id}, ${describeOrigin(note, shown).replace(/\s+/g, ' ')}:`, ...body];
}
