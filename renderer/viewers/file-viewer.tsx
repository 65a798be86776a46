import { Alert, Box, SegmentedControl } from '@mantine/core';
import { IconFile, IconFileOff, IconFileUnknown } from '@tabler/icons-react';
import { type ComponentType, lazy, type ReactNode, Suspense, useState } from 'react';
import type { Content, Place } from '#shared/browse.ts';
import { formatBytes } from '#shared/format.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import type { Opened } from '../tree/store.ts';
import { Boundary } from '../ui/boundary.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Loading } from '../ui/loading.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Pane } from '../ui/pane.tsx';
import { ImageViewer, SvgViewer } from './image-viewer.tsx';
import { TableViewer } from './table-viewer.tsx';
import { describeText, type TextContent } from './text.ts';
import { TextViewer } from './text-viewer.tsx';

const PdfViewer = lazy(async () => ({ default: (await import('./pdf-viewer.tsx')).PdfViewer }));

/** A second way to show a text file, and the one that it opens in. */
interface Rendering {
  ending: RegExp;
  label: string;
  View: ComponentType<{ text: string; path: string }>;
  /** A longer text would hold up the window. */
  mostCharacters?: number;
}

const RENDERINGS: Rendering[] = [
  { ending: /\.(csv|tsv)$/i, label: 'Table', View: TableViewer },
  { ending: /\.(md|markdown)$/i, label: 'Preview', View: MarkdownViewer, mostCharacters: 200_000 },
  { ending: /\.svg$/i, label: 'Image', View: SvgViewer },
];

export interface Editing {
  /** What was typed and is not saved, with the content that it was typed over. */
  draft: { text: string; base: TextContent } | undefined;
  onEdit(text: string, base: TextContent): void;
}

interface FileViewerProps {
  at: Place;
  opened: Opened;
  /** The file is read again when this changes. */
  revision?: number;
  actions?: ReactNode;
  footer?: ReactNode;
  editing?: Editing;
}

/** One file of a state or a sandbox, in the viewer that suits it. */
export function FileViewer({ at, opened, revision, actions, footer, editing }: FileViewerProps): ReactNode {
  const { path, line } = opened;
  const { data, error } = useQuery(
    async (signal) => ({ path, content: await api.browse.read({ at, path }, { signal }) }),
    [at, path, revision],
  );
  const [choice, setChoice] = useState<{ opened: Opened; asText: boolean }>();

  const draft = editing?.draft;
  const content = draft?.base ?? (data?.path === path ? data.content : undefined);
  const text = draft?.text ?? (content?.kind === 'text' ? content.text : '');
  const rendering = RENDERINGS.find(
    ({ ending, mostCharacters = Infinity }) =>
      content?.kind === 'text' && ending.test(path) && text.length <= mostCharacters,
  );
  // A search hit is at a line, and an empty file is there to be typed in.
  const asText = choice?.opened === opened ? choice.asText : line !== undefined || !text || !!draft;

  function body(): ReactNode {
    if (!content)
      return (
        error && (
          <EmptyState icon={IconFileOff} title="This file cannot be shown">
            {error.message}
          </EmptyState>
        )
      );
    if (content.kind !== 'text')
      return (
        (content.kind === 'opaque' || content.kind === 'media') && (
          <OtherContent path={path} content={content} />
        )
      );
    if (!text && !editing) return <EmptyState icon={IconFile} title="This file is empty" />;
    if (rendering && !asText) return <rendering.View text={text} path={path} />;
    const edit = (typed: string): void => {
      setChoice({ opened, asText: true });
      editing?.onEdit(typed, content);
    };
    return (
      <TextViewer
        at={at}
        opened={opened}
        text={text}
        onChange={editing && !content.truncated ? edit : undefined}
      />
    );
  }

  return (
    <Pane
      title={path}
      note={
        content &&
        [formatBytes(content.size), ...(content.kind === 'text' ? describeText(content) : [])].join(' · ')
      }
      actions={
        <>
          {rendering && (
            <SegmentedControl
              aria-label="Show as"
              p={2}
              data={[rendering.label, 'Text']}
              value={asText ? 'Text' : rendering.label}
              onChange={(label) => setChoice({ opened, asText: label === 'Text' })}
            />
          )}
          {actions}
        </>
      }
    >
      {content?.kind === 'text' && content.truncated && (
        <Alert color="yellow" radius={0} py={6} px="sm" flex="none">
          This file is too large to show whole or to edit. This is its start.
        </Alert>
      )}
      <Boundary key={path}>{body()}</Boundary>
      {footer}
    </Pane>
  );
}

function OtherContent({
  path,
  content,
}: {
  path: string;
  content: Extract<Content, { kind: 'opaque' | 'media' }>;
}): ReactNode {
  if (content.kind === 'opaque') {
    return (
      <EmptyState icon={IconFileUnknown} title="No preview">
        {content.reason} To open it in another program, restore the state to a folder from States.
      </EmptyState>
    );
  }
  if (content.mediaType !== 'application/pdf') {
    return <ImageViewer path={path} source={`data:${content.mediaType};base64,${content.base64}`} />;
  }
  return (
    <Suspense fallback={<Loading />}>
      <PdfViewer base64={content.base64} />
    </Suspense>
  );
}

function MarkdownViewer({ text }: { text: string }): ReactNode {
  return (
    <Box px="md" py="sm" flex={1} style={{ overflow: 'auto' }}>
      <Markdown>{text}</Markdown>
    </Box>
  );
}
