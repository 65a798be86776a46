import { COMMANDS, type CommandGroup, commandsIn } from '#shared/shell.ts';
import { SAVE_KEYS } from '../editor/unsaved.ts';
import { ACTION_GROUPS } from '../tree/actions.ts';

/** What it does, then each of the keys that do it. */
type Shortcut = [label: string, ...keys: string[]];

const withKeys = (all: { label: string; keys?: string }[]): Shortcut[] =>
  all.flatMap(({ label, keys }): Shortcut[] => (keys ? [[label.replace('…', ''), keys]] : []));

const commands = (...groups: CommandGroup[]): Shortcut[] =>
  withKeys(groups.flatMap(commandsIn).map((command) => COMMANDS[command]));

/** By where they work. After the commands come the keys that a pane takes while it has the focus. */
export const SHORTCUTS: Record<string, Shortcut[]> = {
  Anywhere: commands('window', 'help', 'create', 'view', 'workspace', 'settings'),
  'In a task': commands('stage', 'task'),
  Tree: [
    ['Fold, unfold', 'Left', 'Right'],
    ['Open', 'Enter'],
    ['Move without selecting', 'CmdOrCtrl+Up', 'CmdOrCtrl+Down'],
    ['Select or unselect', 'Space'],
    ['Select all', 'CmdOrCtrl+A'],
    ...withKeys(Object.values(ACTION_GROUPS).flat()),
  ],
  'Tool and SQL consoles': [
    ['Run the call or the SQL', 'CmdOrCtrl+Enter'],
    ['Complete a name in SQL', 'Ctrl+Space'],
  ],
  Editors: [
    ['Leave the editor', 'Esc, then Tab'],
    ['Save, or keep a revision', SAVE_KEYS],
    ['Find', 'CmdOrCtrl+F'],
    ['Next problem', 'F8'],
    ['In an output: add a rule', 'Enter'],
  ],
  'Steps of a solution': [
    ['Edit', 'Enter'],
    ['Move', 'Alt+Up', 'Alt+Down'],
    ['Delete', 'Delete'],
  ],
  'Task list': [
    ['Open', 'Enter'],
    ['Tick', 'Space'],
    ['Tick a range', 'Shift+Up', 'Shift+Down'],
    ['Tick all, none', 'CmdOrCtrl+A', 'Esc'],
  ],
  Review: [
    ['Comment on the line', 'Enter'],
    ['Keep the comment', 'CmdOrCtrl+Enter'],
  ],
  Agent: [
    ['Send', 'Enter'],
    ['New line', 'Shift+Enter'],
    ['Stop', 'Esc'],
  ],
  Diagram: [
    ['Pan', 'Arrows'],
    ['Zoom', '=', '-'],
  ],
};
