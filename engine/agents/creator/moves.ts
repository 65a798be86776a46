import { type Move, MoveName } from '#shared/move.ts';
import { readTemplate } from '../../support/package.ts';

const textOf = (name: MoveName): string => readTemplate(`prompts/moves/${name}.md`);

/** A move's file is a heading, a sentence and a list, which people and the agent both follow. */
export function listMoves(): Move[] {
  return MoveName.options.map((name) => {
    const [heading = '', summary = '', ...items] = textOf(name).split(/\r?\n/).filter(Boolean);
    return {
      name,
      title: heading.replace(/^#+ /, ''),
      summary,
      checklist: items.map((item) => item.replace(/^- /, '')),
    };
  });
}

/** The moves that the expert chose, or else all of them to choose from. */
export function describeMoves(chosen: MoveName[]): string {
  const names = chosen.length > 0 ? [...new Set(chosen)] : MoveName.options;
  return [
    readTemplate(chosen.length > 0 ? 'prompts/moves-chosen.md' : 'prompts/moves-open.md'),
    ...names.map((name) => textOf(name).replace(/^# (.*)/, `## $1 (\`${name}\`)`)),
  ].join('\n');
}
