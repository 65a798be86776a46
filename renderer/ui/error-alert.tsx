import { Alert, type AlertProps } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface ErrorAlertProps extends AlertProps {
  /** A job's or a query's error. With none, nothing is shown. */
  error: { message: string } | null | undefined;
}

/** A failure, shown where it happened. With `onClose` it can be dismissed. */
export function ErrorAlert({ error, ...props }: ErrorAlertProps): ReactNode {
  if (!error) return null;
  return (
    <Alert
      color="red"
      flex="none"
      withCloseButton={!!props.onClose}
      icon={<IconAlertCircle size={16} />}
      styles={{ icon: { marginInlineEnd: 6 }, message: { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' } }}
      {...props}
    >
      {error.message}
    </Alert>
  );
}
