import { addStray } from './add-stray.ts';
import type { TableMutator } from './attempt.ts';
import { blankTogether } from './blank-together.ts';
import { changeNumber } from './change-number.ts';
import { changeValue } from './change-value.ts';
import { corruptTogether } from './corrupt-together.ts';
import { disableRowSecurity } from './disable-row-security.ts';
import { dropCall } from './drop-call.ts';
import { dropNew } from './drop-new.ts';
import { dropRow } from './drop-row.ts';
import { dropUntouched } from './drop-untouched.ts';
import { dropWhere } from './drop-where.ts';
import { duplicateRow } from './duplicate-row.ts';
import { editNeighbour } from './edit-neighbour.ts';
import { editUntouched } from './edit-untouched.ts';
import { emptyOutput } from './empty-output.ts';
import { emptyUntouched } from './empty-untouched.ts';
import { grantColumn } from './grant-column.ts';
import { misplaceEdit } from './misplace-edit.ts';
import { redefine } from './redefine.ts';
import { retypeColumn } from './retype-column.ts';
import { spoilPolicy } from './spoil-policy.ts';
import { spoilRoutine } from './spoil-routine.ts';
import { spoilView } from './spoil-view.ts';
import { undoChange } from './undo-change.ts';
import { widenGrant } from './widen-grant.ts';
import { widenRole } from './widen-role.ts';
import { withholdRight } from './withhold-right.ts';
import { wrongKind } from './wrong-kind.ts';

/** They take turns in this order. Statements that two of them make count for the first. */
export const TABLE_MUTATORS: readonly TableMutator[] = [
  emptyUntouched,
  editUntouched,
  dropUntouched,
  editNeighbour,
  undoChange,
  misplaceEdit,
  changeNumber,
  changeValue,
  dropRow,
  duplicateRow,
  emptyOutput,
  blankTogether,
  corruptTogether,
  retypeColumn,
  dropNew,
  redefine,
  wrongKind,
  spoilView,
  spoilRoutine,
  spoilPolicy,
  disableRowSecurity,
  withholdRight,
  widenGrant,
  grantColumn,
  widenRole,
  dropCall,
  dropWhere,
  addStray,
];
