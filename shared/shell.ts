/** What the desktop shell and the rest say to each other. In a browser tab there is no shell. */

export interface CommandInfo {
  label: string;
  /** Never those that a browser keeps for itself, such as `CmdOrCtrl+N`, or that Monaco needs. */
  keys?: string;
  /** Says more than the label, and is searched with it. */
  about?: string;
}

/** Every command, in the groups that the menu and the list of shortcuts show. The palette and the keys read it too. */
export const COMMAND_GROUPS = {
  task: {
    run: { label: 'Run', keys: 'F5', about: 'The call, the script, the verifier, trials or the export' },
    validate: { label: 'Validate', keys: 'F6', about: 'Run every gate' },
    record: { label: 'Record the Solution', keys: 'CmdOrCtrl+Alt+R', about: "From the sandbox's calls" },
    replay: { label: 'Replay the Solution' },
    draft: { label: 'Draft the Verifier', about: 'From the solution' },
    'reset-sandbox': { label: 'Reset Sandbox', keys: 'F4' },
    'task-details': { label: 'Task Details…', about: 'Title, tags, difficulty and state' },
    'review-task': { label: 'Review This Task' },
  },
  stage: {
    'stage-explore': { label: 'Explore', keys: 'CmdOrCtrl+1' },
    'stage-evolve': { label: 'Evolve', keys: 'CmdOrCtrl+2', about: 'The instruction' },
    'stage-solve': { label: 'Solve', keys: 'CmdOrCtrl+3' },
    'stage-verify': { label: 'Verify', keys: 'CmdOrCtrl+4' },
    'stage-trials': { label: 'Trials', keys: 'CmdOrCtrl+5' },
    'stage-export': { label: 'Export', keys: 'CmdOrCtrl+6' },
  },
  create: {
    'new-task': { label: 'New Task…', keys: 'CmdOrCtrl+Alt+N' },
    'capture-state': { label: 'Capture State…', keys: 'CmdOrCtrl+Alt+S' },
    import: { label: 'Import…' },
  },
  view: {
    'show-tasks': { label: 'All Tasks' },
    'show-states': { label: 'All States' },
    'show-queue': { label: 'Review Queue' },
    trash: { label: 'Deleted Things…', about: 'The trash' },
  },
  workspace: {
    'new-workspace': { label: 'New Workspace…' },
    'open-workspace': { label: 'Open Workspace…', keys: 'CmdOrCtrl+O' },
    'open-bundle': { label: 'Open Bundle…' },
  },
  window: {
    palette: { label: 'Command Palette…', keys: 'CmdOrCtrl+K' },
    'next-pane': { label: 'Next Pane', keys: 'CmdOrCtrl+F6' },
    'previous-pane': { label: 'Previous Pane', keys: 'CmdOrCtrl+Shift+F6' },
    'toggle-agent': { label: 'Show or Hide the Agent', keys: 'CmdOrCtrl+Alt+B' },
    'switch-theme': { label: 'Switch Theme', about: 'Light, dark or as the system' },
  },
  settings: { settings: { label: 'Settings', keys: 'CmdOrCtrl+,' } },
  help: {
    'first-task': { label: 'Guided First Task', about: 'Start or resume the tutorial' },
    shortcuts: { label: 'Keyboard Shortcuts', keys: 'F1' },
  },
} satisfies Record<string, Record<string, CommandInfo>>;

export type CommandGroup = keyof typeof COMMAND_GROUPS;
export type Command = { [Group in CommandGroup]: keyof (typeof COMMAND_GROUPS)[Group] }[CommandGroup];

export const COMMANDS: Record<Command, CommandInfo> = Object.assign({}, ...Object.values(COMMAND_GROUPS));

export const commandsIn = (group: CommandGroup): Command[] => Object.keys(COMMAND_GROUPS[group]) as Command[];

export interface PickOptions {
  title: string;
  kind: 'folder' | 'archive' | 'dump' | 'file';
}

/** What the preload script puts at `window.taskwrightShell`. */
export interface ShellBridge {
  /** Opens a native dialog. Resolves to null if it is cancelled. */
  pickPath(options: PickOptions): Promise<string | null>;
  /** Returns a function that stops listening. */
  onCommand(listener: (command: Command) => void): () => void;
}

/** Sent by the engine over its IPC channel. A `set` with null forgets the secret. */
export type KeychainRequest =
  | { keychain: 'get'; id: number; name: string }
  | { keychain: 'set'; id: number; name: string; value: string | null };

/** `error` is set when there is no keychain that really protects a secret. */
export interface KeychainReply {
  id: number;
  value?: string | null;
  error?: string;
}
