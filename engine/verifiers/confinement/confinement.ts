/** What a confined program may reach, besides the system's own programs and libraries. Paths stay the same. */
export interface Access {
  readable: readonly string[];
  writable: readonly string[];
  /** Unix sockets, through which an environment hands in its server. There is no network. */
  sockets: readonly string[];
  cwd: string;
}

/** A way to run code that nobody has vouched for. */
export interface Confinement {
  /** With its version, for reports. */
  readonly name: string;
  /** What is writable inside it without being asked for. It is gone when the command ends. */
  readonly temporary: readonly string[];
  /** A command that runs `command` as process 1 of a world of its own, which ends when it does. */
  wrap(command: readonly string[], access: Access): string[];
}

export interface NoConfinement {
  reason: string;
  remedy: string;
}
