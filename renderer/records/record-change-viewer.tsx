import { Table } from '@mantine/core';
import { IconArrowsRight, IconFileDiff } from '@tabler/icons-react';
import { type ReactNode, useMemo } from 'react';
import type { Place } from '#shared/browse.ts';
import { formatBytes } from '#shared/format.ts';
import {
  changedFields,
  describeRecordDetails,
  type RecordChange,
  recordOf,
  type StoredRecord,
} from '#shared/records.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import type { ChangeViewerProps } from '../diff/change-viewer.tsx';
import { DiffLines } from '../diff/diff-lines.tsx';
import { diffLines } from '../diff/lines.ts';
import { MARKS, markOf } from '../diff/marks.tsx';
import { DiffEditor, DiffOptions } from '../editor/diff-editor.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Pane } from '../ui/pane.tsx';
import { Waiting } from './controls.tsx';
import { FieldTable, FieldValue, labelOf } from './fields.tsx';
import classes from './records.module.css';
import { ViewingContext } from './viewing.ts';

type Props = ChangeViewerProps<RecordChange>;

/** A text that is longer, or has several lines, is compared as a diff. */
const SHORT = 80;

/** A record's fields before and after, or a file's lines. */
export function RecordChangeViewer({ change, before, after, actions }: Props): ReactNode {
  const record = recordOf(change);
  const what = `${MARKS[markOf(change)].label} ${change.noun}`;
  const detail =
    change.type === 'record-moved' && change.from !== change.path
      ? `from ${change.from}`
      : change.type === 'record-removed' && describeRecordDetails(change);

  function body(): ReactNode {
    if (record.content) return <ContentChange change={change} before={before} after={after} />;
    if (change.type === 'record-added' || change.type === 'record-removed') {
      return (
        <Side at={change.type === 'record-added' ? after : before}>
          <FieldTable fields={record.fields} />
        </Side>
      );
    }
    if (changedFields(change.before, change.after).length === 0)
      return <EmptyState icon={IconArrowsRight} title="Moved, with the same content" />;
    return <FieldChanges was={change.before} now={change.after} before={before} after={after} />;
  }

  return (
    <Pane
      title={change.path || `The ${change.noun}`}
      note={detail ? `${what}, ${detail}` : what}
      actions={
        <>
          {record.content && <DiffOptions />}
          {actions}
        </>
      }
    >
      {body()}
    </Pane>
  );
}

/** References are named as that side of the change has them. */
function Side({ at, children }: { at: Place; children: ReactNode }): ReactNode {
  const key = JSON.stringify(at);
  const viewing = useMemo(() => ({ at: JSON.parse(key), revision: 0 }), [key]);
  return <ViewingContext value={viewing}>{children}</ViewingContext>;
}

interface FieldChangesProps extends Pick<Props, 'before' | 'after'> {
  was: StoredRecord;
  now: StoredRecord;
}

/** With a last line end, so that a line added below leaves the one above as it was. */
const textOf = (value: unknown): string => (value === null || value === '' ? '' : `${value}\n`);

function FieldChanges({ was, now, before, after }: FieldChangesProps): ReactNode {
  const isLong = (value: unknown): boolean =>
    typeof value === 'string' && (value.length > SHORT || value.includes('\n'));
  return (
    <Table className={classes.fields} aria-label="Changed fields">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Field</Table.Th>
          <Table.Th>Before</Table.Th>
          <Table.Th>After</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {changedFields(was, now).map((name) => {
          const both = [was.fields[name], now.fields[name]];
          // What is not ticked is not stored.
          const [old, current] = both.map((value) => value ?? (both.includes(true) ? false : null));
          return (
            <Table.Tr key={name}>
              <Table.Th scope="row">{labelOf(name)}</Table.Th>
              {isLong(old) || isLong(current) ? (
                <Table.Td colSpan={2} className={classes.patch}>
                  <DiffLines prose lines={diffLines(textOf(old), textOf(current), 4)} />
                </Table.Td>
              ) : (
                <>
                  <Table.Td bg="var(--mantine-color-red-light)">
                    <Side at={before}>
                      <FieldValue value={old} />
                    </Side>
                  </Table.Td>
                  <Table.Td bg="var(--mantine-color-green-light)">
                    <Side at={after}>
                      <FieldValue value={current} />
                    </Side>
                  </Table.Td>
                </>
              )}
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}

function ContentChange({ change, before, after }: Props): ReactNode {
  const { path } = change;
  const { data, error } = useQuery(
    (signal) => api.browse.contrast({ at: after, before, path }, { signal }),
    [JSON.stringify(change)],
  );
  if (data === undefined) return <Waiting error={error} />;
  if (!data) {
    return (
      <EmptyState icon={IconFileDiff} title="A binary file has no lines to compare">
        It holds {formatBytes(recordOf(change).content?.size ?? 0)}.
      </EmptyState>
    );
  }
  if (data.before === data.after) return <EmptyState icon={IconFileDiff} title="No line differs" />;
  return <DiffEditor name={path} original={data.before} modified={data.after} />;
}
