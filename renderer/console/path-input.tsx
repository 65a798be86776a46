import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { parentOf } from '#shared/paths.ts';
import type { Tree, TreeState } from '../tree/store.ts';

const ROOT = '{{root}}';
const MOST_SHOWN = 30;

export const inRoot = (path: string): string => (path ? `${ROOT}/${path}` : ROOT);

/** Whether an argument with this name is a path. A schema does not say. */
export const namesPath = (name: string): boolean =>
  /^(paths?|source|destination|directory)$|Path$|_path$/.test(name);

/** What is selected in the tree comes first, then what is in the folder typed so far. */
function suggest({ selected, folders }: TreeState, typed: string): string[] {
  const inner = typed.startsWith(ROOT) ? typed.slice(ROOT.length + 1) : typed;
  const fits = (path: string): boolean => path.toLowerCase().startsWith(inner.toLowerCase());
  const nearby = (folders.get(parentOf(inner)) ?? []).map(({ path }) => path);
  const paths = [...selected, '', ...nearby].filter(fits).slice(0, MOST_SHOWN);
  return [...new Set(paths)].map(inRoot).filter((path) => path !== typed);
}

export function PathInput({ tree, ...props }: AutocompleteProps & { tree: Tree }): ReactNode {
  const state = useStore(tree);
  const input = useRef<HTMLInputElement>(null);
  // A long path shows its end, where the name is.
  const showEnd = (): void => input.current?.scrollTo({ left: input.current.scrollWidth });
  useEffect(() => {
    if (document.activeElement !== input.current) showEnd();
  });
  return (
    <Autocomplete
      ref={input}
      onBlur={() => requestAnimationFrame(showEnd)}
      data={suggest(state, props.value ?? '')}
      filter={({ options }) => options}
      openOnFocus={false}
      maxDropdownHeight={170}
      comboboxProps={{ width: 380, position: 'top-start', shadow: 'md' }}
      {...props}
    />
  );
}
