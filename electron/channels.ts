/** Everything that passes between the main process and the preload script. */
export const CHANNELS = {
  pickPath: 'taskwright:pick-path',
  command: 'taskwright:command',
} as const;
