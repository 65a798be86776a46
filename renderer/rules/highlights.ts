import type { Range } from 'monaco-editor/editor';
import type { AppliedRule, Span } from '#shared/rule.ts';
import type { Editor, Monaco } from '../editor/use-monaco.ts';
import { tagOf, toneOf } from './musts.ts';
import classes from './rules.module.css';

export function rangeOf(editor: Editor, monaco: Monaco, { start, end }: Span): Range {
  const at = (offset: number) => editor.getModel()?.getPositionAt(offset) ?? new monaco.Position(1, 1);
  return monaco.Range.fromPositions(at(start), at(end));
}

/** What is selected, or else the word at the cursor. */
export function selectedSpan(editor: Editor): Span {
  const [model, selection] = [editor.getModel(), editor.getSelection()];
  if (!model || !selection) return { start: 0, end: 0 };
  const [from, to] = [selection.getStartPosition(), selection.getEndPosition()];
  const word = selection.isEmpty() ? model.getWordAtPosition(from) : null;
  return {
    start: model.getOffsetAt(from.with(undefined, word?.startColumn)),
    end: model.getOffsetAt(to.with(undefined, word?.endColumn)),
  };
}

/** Tints the spans of each rule, and labels the first. Returns the undo. */
export function highlight(editor: Editor, monaco: Monaco, rules: AppliedRule[]): () => void {
  const decorations = editor.createDecorationsCollection(
    rules.flatMap(({ spans, must }) =>
      spans.map((span, index) => {
        const tone = classes[toneOf(must)];
        const tag = {
          content: tagOf(must),
          inlineClassName: `${classes.tag} ${tone}`,
          inlineClassNameAffectsLetterSpacing: true,
          cursorStops: monaco.editor.InjectedTextCursorStops.None,
        };
        return {
          range: rangeOf(editor, monaco, span),
          // An order is about whole lines, and a tint would hide the rules within them.
          options: {
            ...(must.be === 'any-order'
              ? { linesDecorationsClassName: `${classes.bracket} ${tone}` }
              : { inlineClassName: `${classes.span} ${tone}` }),
            after: index === 0 ? tag : null,
            showIfCollapsed: true,
          },
        };
      }),
    ),
  );
  return () => decorations.clear();
}
