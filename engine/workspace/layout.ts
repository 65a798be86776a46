/** Where things are in a workspace. */
export const MARKER = 'taskwright.yaml';
export const STATES = 'states';
export const TASKS = 'tasks';
export const OBJECTS = 'objects';
export const TRASH = 'trash';
export const LOCAL = '.taskwright';

export const FORMAT = 1;

/** In `LOCAL`: what agents have proposed for states. */
export const SIMULATING = 'simulating';

export const STATE_FILE = 'state.yaml';

export const stateFile = (name: string): string => `${STATES}/${name}/${STATE_FILE}`;
export const taskFile = (id: string, name: string): string => `${TASKS}/${id}/${name}`;
