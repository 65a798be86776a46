import { notifications } from '@mantine/notifications';
import { create } from 'zustand';
import type { Call, CallStep } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { isAtOrBelow } from '#shared/paths.ts';
import type { Edit } from '#shared/sandbox.ts';
import { api } from '../api/client.ts';
import { withEndingsOf } from '../editor/line-endings.ts';
import { choose } from '../tree/store.ts';
import type { TextContent } from '../viewers/text.ts';
import { inSandbox, sandboxOwner, useSandbox } from './store.ts';

/** Text typed into a file of the sandbox. Saving is a call, so it waits for the expert to ask. */
interface Draft {
  text: string;
  base: TextContent;
}

type Drafts = ReadonlyMap<string, Draft>;

const NONE: Drafts = new Map();

/** By the sandbox's owner, then by path. */
const useAllDrafts = create<Record<string, Drafts>>(() => ({}));

const current = (): Drafts => useAllDrafts.getState()[sandboxOwner()] ?? NONE;

export const hasDraft = (path: string): boolean => current().has(path);
export const useDrafts = (): Drafts => useAllDrafts(current);

export function editDraft(path: string, text: string, base: TextContent): void {
  const unchanged = text.replace(/\r\n?/g, '\n') === base.text.replace(/\r\n?/g, '\n');
  if (unchanged) discardDraft(path);
  else useAllDrafts.setState({ [sandboxOwner()]: new Map(current()).set(path, { text, base }) });
}

export function discardDraft(path: string): void {
  useAllDrafts.setState({ [sandboxOwner()]: new Map([...current()].filter(([other]) => other !== path)) });
}

const ALL_OF = new Intl.ListFormat('en-GB');

export const describeUnsaved = (paths: readonly string[]): string =>
  paths.length === 1
    ? `Your edit of ${paths[0]} is not saved.`
    : `Your edits of ${ALL_OF.format(paths)} are not saved.`;

/** Refuses, and shows the file, if one has unsaved text: any file, or one at or below these paths. */
export function expectSaved(tops?: readonly string[]): void {
  const paths = [...current().keys()].filter((each) => tops?.some((top) => isAtOrBelow(top, each)) ?? true);
  const [path] = paths;
  if (path === undefined) return;
  const { tree } = useSandbox.getState();
  if (tree) choose(tree, { path, kind: 'file' });
  const message = `${describeUnsaved(paths)} Save or discard ${paths.length === 1 ? 'it' : 'them'} first.`;
  // `showError` names a notice by its message. It goes as soon as it is no longer true.
  const stop = useAllDrafts.subscribe(() => {
    if (paths.every(hasDraft)) return;
    notifications.hide(message);
    stop();
  });
  throw new TaskwrightError('refused', message);
}

/** Makes edits through the sandbox's tools, so that they are calls like any other. */
export async function applyEdits(edits: Edit[]): Promise<void> {
  expectSaved(edits.flatMap((edit) => ('from' in edit ? [edit.from] : [])));
  expectSuccess(await inSandbox((sandbox) => api.sandbox.edit({ sandbox, edits })));
}

/** An edit that a viewer has already put as a call. */
export async function applyCall(step: CallStep): Promise<void> {
  expectSuccess([await inSandbox((sandbox) => api.sandbox.call({ sandbox, ...step }))]);
}

function expectSuccess(calls: readonly Call[]): void {
  const failed = calls.find(({ result }) => result.failed);
  if (failed) throw new TaskwrightError('bad-input', `${failed.tool} failed: ${failed.result.text}`);
}

/** Unless told to `overwrite`, it is a `conflict` if a call has changed the file meanwhile. */
export async function saveDraft(path: string, overwrite: boolean): Promise<void> {
  const draft = current().get(path);
  const { info } = useSandbox.getState();
  if (!draft || !info) return;
  const { base } = draft;
  const now = await api.browse.read({ at: { sandbox: info.id }, path }).catch(() => undefined);
  if (!overwrite && (now?.kind !== 'text' || now.text !== base.text)) {
    throw new TaskwrightError(
      'conflict',
      'The file changed or moved in the sandbox while you were editing it.',
    );
  }
  const text = withEndingsOf(base.text, draft.text);
  await applyEdits([{ type: 'write', path, text: base.bom ? `\uFEFF${text}` : text }]);
  const saved = await api.browse.read({ at: { sandbox: info.id }, path });
  const latest = current().get(path);
  // Typing may have gone on meanwhile.
  if (latest && saved.kind === 'text') editDraft(path, latest.text, saved);
}

/** Stops at the first that cannot be saved, and shows that file. */
export async function saveDrafts(): Promise<void> {
  for (const path of current().keys()) {
    try {
      await saveDraft(path, false);
    } catch (error) {
      const { tree } = useSandbox.getState();
      if (tree) choose(tree, { path, kind: 'file' });
      throw error;
    }
  }
}
