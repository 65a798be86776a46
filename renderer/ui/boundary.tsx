import { Button } from '@mantine/core';
import { IconBug } from '@tabler/icons-react';
import { Component, type ReactNode } from 'react';
import { describeError } from '#shared/errors.ts';
import { EmptyState } from './empty-state.tsx';

interface Caught {
  message: string | null;
}

/** Keeps a fault in one part of the window from blanking the rest, and the unsaved text with it. */
export class Boundary extends Component<{ children: ReactNode }, Caught> {
  override state: Caught = { message: null };

  static getDerivedStateFromError(error: unknown): Caught {
    return { message: describeError(error).message };
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    return (
      <EmptyState
        icon={IconBug}
        title="This view could not be shown"
        actions={<Button onClick={() => this.setState({ message: null })}>Try again</Button>}
      >
        {this.state.message}
      </EmptyState>
    );
  }
}
