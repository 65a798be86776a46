import { TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { childOf } from '#shared/paths.ts';
import type { Edit } from '#shared/sandbox.ts';

/** Each file's content becomes an argument of a call, which a solver would have to write out. */
const MOST_BYTES = 10_000_000;

/** A file from the expert's own disk or, without `file`, a folder. */
export interface Incoming {
  path: string;
  file?: File;
}

const named = (file: File): Incoming => ({ path: file.name, file });

/** Resolves to nothing if the dialog is cancelled. */
export function chooseFiles(): Promise<Incoming[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(Array.from(input.files ?? [], named));
    input.click();
  });
}

/** Call it during the drop: afterwards the browser has emptied the transfer. */
export async function droppedFiles({ items }: DataTransfer): Promise<Incoming[]> {
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? walk(entry, '') : file ? [named(file)] : [];
  });
  return (await Promise.all(found)).flat();
}

async function walk(entry: FileSystemEntry, folder: string): Promise<Incoming[]> {
  const path = childOf(folder, entry.name);
  if (entry.isFile) {
    return [
      {
        path,
        file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[] = [{ path }];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await walk(child, path)));
  }
}

export function toEdits(incoming: readonly Incoming[], folder: string): Promise<Edit[]> {
  const bytes = incoming.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  if (bytes > MOST_BYTES) {
    throw new TaskwrightError(
      'bad-input',
      `These files hold ${formatBytes(bytes)}, and the limit is ${formatBytes(MOST_BYTES)} at a time. ` +
        'Add them to the source and capture a new version of the state.',
    );
  }
  return Promise.all(
    incoming.map(async ({ path: inner, file }): Promise<Edit> => {
      const path = childOf(folder, inner);
      return file ? { type: 'drop', path, base64: await toBase64(file) } : { type: 'make-folder', path };
    }),
  );
}

function toBase64(file: File): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () =>
      reject(new TaskwrightError('bad-input', `${file.name} cannot be read. Check that it opens.`));
    reader.readAsDataURL(file);
  });
}

// A file that misses the tree would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  window.addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
}
