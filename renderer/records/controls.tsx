import { Button, type ButtonProps } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { nameOf } from '#shared/paths.ts';
import { api } from '../api/client.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Loading } from '../ui/loading.tsx';
import classes from './records.module.css';
import { useRead, useViewing, type Viewing } from './viewing.ts';

interface EditProps {
  label: string;
  makes(): Parameters<NonNullable<Viewing['edit']>>[0];
}

/** Only a sandbox shows it. */
export function EditButton({ label, makes, ...props }: EditProps & ButtonProps): ReactNode {
  const { edit } = useViewing();
  return (
    edit && (
      <Button size="compact-xs" variant="default" flex="none" onClick={() => edit(makes())} {...props}>
        {label}
      </Button>
    )
  );
}

/** As `EditButton`, and light enough for each of a thousand rows. */
export function EditIcon({ label, makes, icon: Picture }: EditProps & { icon: Icon }): ReactNode {
  const { edit } = useViewing();
  return (
    edit && (
      <button
        type="button"
        className={classes.icon}
        title={label}
        aria-label={label}
        onClick={(event) => {
          event.stopPropagation();
          edit(makes());
        }}
      >
        <Picture size={14} />
      </button>
    )
  );
}

export function Link({ onClick, children }: { onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button type="button" className={classes.link} onClick={onClick}>
      {children}
    </button>
  );
}

/** Opens a record. Without children, it shows the record's name. */
export function RecordLink({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  const { open } = useViewing();
  const { data: path } = useRead((at) => api.browse.locate({ at, id }), [id]);
  if (typeof path !== 'string') return children ?? (path === null && <i>not in this state</i>);
  const name = children ?? (nameOf(path) || 'The front page');
  return open ? <Link onClick={() => open(path)}>{name}</Link> : name;
}

/** Stands in for what has not been read. */
export function Waiting({ error }: { error: { message: string } | null }): ReactNode {
  return error ? <ErrorAlert error={error} m="xs" /> : <Loading />;
}
