import { type ReactNode, useMemo } from 'react';
import { useStore } from 'zustand';
import { marksOf } from '../diff/marks.tsx';
import { TreeEditor } from '../tree/editor.ts';
import type { Tree } from '../tree/store.ts';
import { TreePane } from '../tree/tree-pane.tsx';
import { applyEdits, useDrafts } from './drafts.ts';
import { useSandbox } from './store.ts';

export function SandboxTree({ tree }: { tree: Tree }): ReactNode {
  const changes = useSandbox(({ changes }) => changes);
  const shape = useStore(tree, ({ shape }) => shape);
  // An edit made while the sandbox starts waits for it.
  const editable = useSandbox(({ info }) => info?.editable) ?? shape === 'files';
  const drafts = useDrafts();
  const editor = useMemo(() => new TreeEditor(tree, applyEdits), [tree]);
  const marks = useMemo(() => {
    const marks = marksOf(changes);
    for (const path of drafts.keys()) marks.set(path, 'unsaved');
    return marks;
  }, [changes, drafts]);
  return <TreePane tree={tree} marks={marks} editor={editable ? editor : undefined} />;
}
