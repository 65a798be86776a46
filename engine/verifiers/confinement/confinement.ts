import type { Child, Command, Tracker } from '../../support/child.ts';
import type { Python } from '../python/find-python.ts';

export const TEMPORARY = ['/tmp', '/dev/shm'];
export const TEMPORARY_BYTES = 256 * 1024 * 1024;

/** What a confined program may reach, besides the system's own programs and libraries. */
export interface Access {
  readable: readonly string[];
  writable: readonly string[];
  /** The addresses of the doors through which an environment hands in its server. There is no network. */
  sockets: readonly string[];
}

/** A way to run code that nobody has vouched for. */
export interface Confinement {
  /** With its version, for reports. */
  readonly name: string;
  /** What is writable inside it without being asked for. It is gone when the command ends. */
  readonly temporary: readonly string[];
  /** Whether a program in it sees each change to a shared folder at once, as a warm verifier must. */
  readonly seesChanges: boolean;
  /** Its own Python, if it cannot run this machine's. */
  readonly python?: Python;
  /** Runs a command as process 1 of a world of its own, which ends when it does. */
  start(command: Command, access: Access, tracker: Tracker): Promise<Child>;
}

export interface NoConfinement {
  reason: string;
  remedy: string;
  /** The user asked for one, so nothing may run without it. */
  required?: boolean;
}
