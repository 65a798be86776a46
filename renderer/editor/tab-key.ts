import type { editor as MonacoEditor } from 'monaco-editor/editor';

/**
 * Tab indents only once the expert has typed or clicked in an editor, and not after Escape. So tabbing through the
 * window neither stops at an editor nor changes its file. In a dialog, which Escape closes, Tab always leaves.
 */
export function letTabLeave(editor: MonacoEditor.ICodeEditor): void {
  const leave = (leaves: boolean): void => {
    const inDialog = !!editor.getContainerDomNode().closest('[aria-modal="true"]');
    editor.updateOptions({ tabFocusMode: leaves || inDialog });
  };
  editor.onDidFocusEditorText(() => leave(true));
  editor.onMouseUp(() => leave(false));
  editor.onKeyDown(({ browserEvent: { key } }) => {
    if (key !== 'Tab' && key !== 'Shift') leave(key === 'Escape');
  });
}
