import { Authored, Commission } from '../author.ts';
import { forPeople, jobOf } from './operation.ts';

export const author = {
  /** The creator writes tasks unattended. The same commission, given again, goes on from where it had come to. */
  run: forPeople.input(Commission).output(jobOf(Authored)),
};
