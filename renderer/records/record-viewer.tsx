import {
  type ComponentType,
  lazy,
  type ReactNode,
  Suspense,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useStore } from 'zustand';
import type { Place } from '#shared/browse.ts';
import type { CallStep } from '#shared/calls.ts';
import { ancestorsOf } from '#shared/paths.ts';
import { api } from '../api/client.ts';
import { ifMissing, showError } from '../api/errors.ts';
import { useQuery } from '../api/query.ts';
import { choose, type Opened, reveal, type Tree } from '../tree/store.ts';
import { Boundary } from '../ui/boundary.tsx';
import { Waiting } from './controls.tsx';
import { EditDialog } from './edit-dialog.tsx';
import type { EditForm } from './edit-form.ts';
import { FieldsViewer } from './fields.tsx';
import { type Stop, type ViewerProps, type Viewing, ViewingContext } from './viewing.ts';

/** By environment. Any other's records are shown as their fields. */
const VIEWERS: Record<string, ComponentType<ViewerProps>> = {
  github: lazy(async () => ({ default: (await import('../github/github-viewer.tsx')).GithubViewer })),
  mcp: lazy(async () => ({ default: (await import('../servers/app-viewer.tsx')).AppViewer })),
  notion: lazy(async () => ({ default: (await import('../notion/notion-viewer.tsx')).NotionViewer })),
};

export const FRONT_PAGE: Opened = { path: '' };

interface RecordViewerProps {
  tree: Tree;
  env: string;
  /** Shown if what is open is a file. */
  file: ReactNode;
  actions?: ReactNode;
  /** Makes a call in the sandbox. Without it, nothing can be edited. */
  call?(step: CallStep): Promise<void>;
}

interface Shown extends ViewerProps {
  isFile: boolean;
}

async function readTrail(at: Place, path: string): Promise<Shown> {
  const paths = [...ancestorsOf(path), path];
  const contents = await Promise.all(
    paths.map((each) => api.browse.read({ at, path: each }).catch(ifMissing)),
  );
  const stops = contents.flatMap((content, index): Stop[] =>
    content?.kind === 'record' ? [{ path: paths[index] ?? '', record: content.record }] : [],
  );
  const last = contents.at(-1);
  // What only groups records is opaque, and has no bytes.
  const isFile = !!last && last.kind !== 'record' && (last.kind !== 'opaque' || last.size > 0);
  return { path, trail: stops as Shown['trail'], isFile };
}

/** What is open in a tree of records, as its service would show it. */
export function RecordViewer({ tree, env, file, actions, call }: RecordViewerProps): ReactNode {
  const { at, revision, opened } = useStore(tree);
  const { path } = opened ?? FRONT_PAGE;
  const [form, setForm] = useState<EditForm>();

  // A record's path follows its title, so one that was open is looked for by its id.
  const last = useRef<Stop>(undefined);
  const { data, error } = useQuery(async () => {
    const id = last.current?.path === path ? last.current.record.id : undefined;
    return { asked: path, ...(await readTrail(at, (id && (await api.browse.locate({ at, id }))) || path)) };
  }, [at, revision, path]);
  useEffect(() => {
    last.current = data?.trail.at(-1);
    if (!data || data.path === data.asked || tree.getState().opened?.path !== data.asked) return;
    reveal(tree, [data.path]);
    tree.setState({ opened: { path: data.path, followed: true } });
  }, [data, tree]);

  const viewing = useMemo(
    (): Viewing => ({
      at,
      revision,
      open: (path) => choose(tree, { path, kind: 'file' }),
      edit:
        call &&
        ((what) =>
          void Promise.resolve(what)
            .then((ready) => ('tool' in ready ? call(ready) : setForm(ready)))
            .catch(showError)),
    }),
    [at, revision, tree, call],
  );

  if (!data) return <Waiting error={error} />;
  const Viewer = VIEWERS[env] ?? FieldsViewer;
  return (
    <ViewingContext value={viewing}>
      <Boundary key={data.trail.at(-1)?.record.id}>
        <Suspense fallback={<Waiting error={null} />}>
          <Viewer
            path={data.path}
            trail={data.trail}
            actions={actions}
            file={data.isFile ? data.path === path && file : undefined}
          />
        </Suspense>
      </Boundary>
      {form && call && <EditDialog form={form} call={call} onClose={() => setForm(undefined)} />}
    </ViewingContext>
  );
}
