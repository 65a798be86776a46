import { NativeSelect, Text } from '@mantine/core';
import { IconBook2, IconGitBranch, IconHistory, IconTrash } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import type { Place } from '#shared/browse.ts';
import { count, formatBytes } from '#shared/format.ts';
import { ancestorsOf, childOf, nameOf } from '#shared/paths.ts';
import { api } from '../api/client.ts';
import { ifMissing } from '../api/errors.ts';
import { EditButton, EditIcon, Link, Waiting } from '../records/controls.tsx';
import { useRead, useViewing } from '../records/viewing.ts';
import { ItemIcon } from '../tree/item-icon.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { branchNames, type Commit, getOne } from './api.ts';
import { deleteFile, newBranch, newFile, newPull } from './edits.ts';
import classes from './github.module.css';
import { CommitLine } from './history.tsx';
import { GoTo } from './parts.tsx';
import { Prose } from './prose.tsx';

/** As on the site. The tree has the rest. */
const MOST_ITEMS = 1000;
const LONGEST_README = 200_000;

interface CodeProps {
  branch: string;
  /** Within the branch. */
  folder: string;
  /** The default branch. */
  main: string;
  about: string;
}

const pathOf = (branch: string, folder: string): string => `branches/${branch}/code${folder && `/${folder}`}`;

async function readFolder(at: Place, branch: string, folder: string) {
  const branches = await branchNames(at);
  if (!branches.includes(branch)) return { branches, items: [] };
  const [found = [], [latest]] = await Promise.all([
    api.browse.children({ at, path: pathOf(branch, folder) }).catch(ifMissing),
    getOne<Commit[]>(at, `commits?per_page=1&sha=${encodeURIComponent(branch)}`),
  ]);
  const items = found.toSorted((a, b) => b.kind.localeCompare(a.kind) || a.name.localeCompare(b.name));
  const file = items.find(({ name, kind }) => kind === 'file' && /^readme(\.md|\.markdown)?$/i.test(name));
  const content = file && (await api.browse.read({ at, path: file.path }));
  const readme = content?.kind === 'text' ? content.text.slice(0, LONGEST_README) : undefined;
  return { branches, items, latest, readme };
}

/** A folder of a branch. The top of the default branch is the repository's front page. */
export function Code({ branch, folder, main, about }: CodeProps): ReactNode {
  const { at, open, edit } = useViewing();
  const { data, error } = useRead((at) => readFolder(at, branch, folder), [branch, folder]);
  if (!data) return <Waiting error={error} />;
  const { branches, items, latest, readme } = data;
  const addFile = <EditButton label="Add a file" makes={() => newFile(branch, folder)} />;
  if (branches.length === 0) {
    return (
      <EmptyState icon={IconBook2} title="This repository is empty" actions={edit && addFile}>
        Its first file makes the branch {main}.{!edit && ' Add one in the sandbox of a task.'}
      </EmptyState>
    );
  }
  return (
    <div className={classes.page}>
      {!folder && about && <Text>{about}</Text>}
      <div className={classes.bar}>
        <NativeSelect
          aria-label="Branch"
          size="xs"
          maw={220}
          leftSection={<IconGitBranch size={14} />}
          data={branches}
          value={branch}
          onChange={(event) => open?.(`branches/${event.currentTarget.value}`)}
        />
        <span className={classes.grow}>
          {ancestorsOf(folder).map((each) => (
            <Fragment key={each}>
              <Link onClick={() => open?.(pathOf(branch, each))}>{nameOf(each) || 'Top'}</Link>
              {' / '}
            </Fragment>
          ))}
          <b>{nameOf(folder)}</b>
        </span>
        <GoTo path={`branches/${branch}/commits`} icon={IconHistory}>
          History
        </GoTo>
        <EditButton label="New branch" makes={() => newBranch(branch)} />
        {branch !== main && (
          <EditButton label="Open a pull request" makes={() => newPull(at, main, branch)} />
        )}
        {addFile}
      </div>
      <div className={classes.box}>
        <header>{latest && <CommitLine commit={latest} />}</header>
        {items.slice(0, MOST_ITEMS).map((item) => (
          <div key={item.path} className={classes.line}>
            <ItemIcon item={item} />
            <span className={classes.grow}>
              <Link onClick={() => open?.(item.path)}>{item.name}</Link>
            </span>
            <small>{item.kind === 'file' ? formatBytes(item.size) : count(item.size, 'item')}</small>
            {item.kind === 'file' && (
              <EditIcon
                icon={IconTrash}
                label={`Delete ${item.name}`}
                makes={() => deleteFile(branch, childOf(folder, item.name))}
              />
            )}
          </div>
        ))}
        {items.length > MOST_ITEMS && (
          <small className={classes.line}>
            The tree has {count(items.length - MOST_ITEMS, 'more item')}.
          </small>
        )}
      </div>
      {readme && (
        <article className={classes.box} aria-label="README">
          <header>README</header>
          <Prose isFile>{readme}</Prose>
        </article>
      )}
    </div>
  );
}
