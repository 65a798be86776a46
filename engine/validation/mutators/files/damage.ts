import { otherNumber, scramble } from '../alter.ts';
import type { Mutations } from '../mutator.ts';
import { edited, type FileScene } from './scene.ts';
import type { StoredFile } from './untouched.ts';

export const JUNK = 'This is not what belongs here.\n';

/** Spoils a file that must keep its bytes: first at the same size, and then at another. */
export function* damage(scene: FileScene, file: StoredFile, place: string): Mutations {
  const { path } = file;
  const bytes = scene.read(file);
  const holding = (content: Buffer, description: string) =>
    scene.change(place, description, { type: 'file-edited', path, ...scene.content(content) });

  if (bytes?.length) {
    yield holding(withOneByteChanged(bytes), `One byte of ${path} is changed, and its size is not.`);
    yield holding(Buffer.concat([bytes, Buffer.from(JUNK)]), `Text is added to the end of ${path}.`);
  } else {
    yield scene.change(place, `${path} is overwritten.`, edited(path, JUNK));
  }
}

/** A letter or a digit if there is one, so that text stays text. */
function withOneByteChanged(bytes: Buffer): Buffer {
  const copy = Buffer.from(bytes);
  const middle = bytes.length >> 1;
  const found = /[a-z\d]/i.exec(bytes.toString('latin1', middle, middle + 1000));
  if (found) copy.write(otherNumber(scramble(found[0])), middle + found.index, 'latin1');
  else copy.writeUInt8(bytes.readUInt8(middle) ^ 1, middle);
  return copy;
}
