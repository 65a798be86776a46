import type { Mutator } from '../mutator.ts';
import { addLine } from './add-line.ts';
import { addStray } from './add-stray.ts';
import { blankTogether } from './blank-together.ts';
import { changeKeptLine } from './change-kept-line.ts';
import { changeNumber } from './change-number.ts';
import { changeWord } from './change-word.ts';
import { copyNotMove } from './copy-not-move.ts';
import { corruptMoved } from './corrupt-moved.ts';
import { corruptTogether } from './corrupt-together.ts';
import { deleteUntouched } from './delete-untouched.ts';
import { dropLine } from './drop-line.ts';
import { duplicateLine } from './duplicate-line.ts';
import { editUntouched } from './edit-untouched.ts';
import { emptyMoved } from './empty-moved.ts';
import { emptyOutput } from './empty-output.ts';
import { emptyUntouched } from './empty-untouched.ts';
import { misplaceEdit } from './misplace-edit.ts';
import { misplaceMoved } from './misplace-moved.ts';
import { misplaceOutput } from './misplace-output.ts';
import { moveTooMany } from './move-too-many.ts';
import { moveUntouched } from './move-untouched.ts';
import { moveWrongFile } from './move-wrong-file.ts';
import type { FileScene } from './scene.ts';
import { swapValues } from './swap-values.ts';
import { truncateOutput } from './truncate-output.ts';
import { undoChange } from './undo-change.ts';
import { wrongContent } from './wrong-content.ts';
import { wrongKind } from './wrong-kind.ts';

/** They take turns in this order. A state that two of them make counts for the first. */
export const FILE_MUTATORS: readonly Mutator<FileScene>[] = [
  emptyUntouched,
  editUntouched,
  deleteUntouched,
  moveUntouched,
  undoChange,
  emptyMoved,
  corruptMoved,
  copyNotMove,
  misplaceMoved,
  moveTooMany,
  moveWrongFile,
  emptyOutput,
  truncateOutput,
  wrongContent,
  wrongKind,
  misplaceOutput,
  blankTogether,
  corruptTogether,
  changeNumber,
  changeWord,
  swapValues,
  dropLine,
  duplicateLine,
  addLine,
  changeKeptLine,
  misplaceEdit,
  addStray,
];
