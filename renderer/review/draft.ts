import { create } from 'zustand';
import type { ReviewDraft as Draft } from '#shared/review.ts';
import { INSTRUCTION_FILE, type Task, VERIFIER_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { goToLine, type Place, type ShownComment } from './comments.ts';

export type Tab = Draft['tab'];

export const UNWRITTEN = { note: '', checked: [], comments: [] } satisfies Partial<Draft>;
const START: Draft = { ...UNWRITTEN, step: 'offer', tab: 'summary', file: VERIFIER_FILE, answer: '' };

/** By the task's folder. The engine keeps a copy, which outlives the window. */
const useDrafts = create<Record<string, Draft>>(() => ({}));

export const draftOf = ({ path }: Task): Draft => useDrafts.getState()[path] ?? START;
export const useDraft = ({ path }: Task): Draft => useDrafts((drafts) => drafts[path] ?? START);

export function changeDraft(task: Task, change: Partial<Draft>): void {
  const draft = { ...draftOf(task), ...change };
  useDrafts.setState({ [task.path]: draft });
  api.review.keepDraft({ task: task.id, draft }).catch(showError);
}

/** Must end before the draft is first changed, or the change would replace what an earlier window left. */
export async function loadDraft({ id, path }: Task): Promise<void> {
  if (path in useDrafts.getState()) return;
  const kept = await api.review.draft({ task: id });
  useDrafts.setState((drafts) => ({ [path]: drafts[path] ?? kept ?? START }));
}

export const isBegun = ({ note, checked, comments }: Draft): boolean =>
  note !== '' || checked.length + comments.length > 0;

export function markRead(task: Task): void {
  const files = Object.fromEntries(Object.entries(task.files).map(([name, { hash }]) => [name, hash]));
  changeDraft(task, { read: { digest: task.digest, files } });
}

export const linesOf = ({ files }: Task, file: string): string[] =>
  (files[file]?.text ?? '').split(/\r\n?|\n/);

/** The unsent comments. Each follows its line, if the task is edited meanwhile. */
export function placeComments(task: Task, { comments }: Draft): ShownComment[] {
  return comments.map((comment) => {
    const lines = linesOf(task, comment.file);
    const distance = (line: number): number => Math.abs(line - comment.line);
    const [nearest] = lines
      .flatMap((text, index) => (text === comment.quote ? [index + 1] : []))
      .sort((a, b) => distance(a) - distance(b));
    return { ...comment, line: nearest ?? Math.min(comment.line, lines.length), outdated: !nearest };
  });
}

/** Shows a line of the instruction or of the verifier on the review page. */
export function showOnPage(task: Task, place: Place): void {
  changeDraft(
    task,
    place.file === INSTRUCTION_FILE ? { tab: 'summary' } : { tab: 'verifier', file: place.file },
  );
  goToLine(place);
}
