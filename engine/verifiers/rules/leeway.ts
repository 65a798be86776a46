import { ANSWER, type Label } from '#shared/example.ts';
import type { Demonstration } from '../demonstration.ts';
import { isByValue, statesTheSame } from './answer.ts';
import { plansOf } from './outputs.ts';
import { probesFor } from './probes.ts';
import { asRead } from './values.ts';

/** Another text for one output, which the rules say must pass or must fail. */
export interface TextProbe {
  /** A file's path, or `ANSWER`. */
  place: string;
  text: string;
  label: Label;
  /** A slug for the kind, such as `crlf` or `outside-tolerance`. */
  cause: string;
  /** Completes "when ...", such as "a file has Windows line ends". The same for all with this cause. */
  when: string;
}

/** What may vary in a solution's outputs, by the expert's rules, the instruction and the valid examples. */
export interface Leeway {
  /**
   * Whether another text for an output is `wrong`, or changes only what is `free` and so must pass. It is
   * `unsure` where that cannot be told without running a verifier, and then proves nothing either way.
   */
  classify(place: string, text: string): 'wrong' | 'free' | 'unsure';
  /** Harmless variants that the instruction does not rule out, and values on both sides of each rule. */
  probes(): TextProbe[];
}

export function leewayOf(shown: Demonstration): Leeway {
  const plans = plansOf(shown);
  return {
    classify(place, text) {
      const plan = plans.get(place);
      if (!plan) return 'wrong';
      if (plan.nature === 'bytes') return text === plan.text ? 'unsure' : 'wrong';
      const other = asRead(text);
      const accepted = plan.comparison.accepts(other);
      if (accepted === undefined) return 'unsure';
      if (!accepted)
        return place === ANSWER && isByValue(plan) && statesTheSame(plan.text, other, shown.instruction)
          ? 'unsure'
          : 'wrong';
      // Our draft forgives more than another verifier must: only what a rule frees, or is harmless, has to pass.
      const freed = plan.unruled.accepts(other) === false;
      const lines = (each: string): string => each.trimEnd().split('\n').sort().join('\n');
      const harmless = plan.nature === 'worded' && !plan.wishes.verbatim && lines(other) === lines(plan.text);
      return freed || harmless ? 'free' : 'unsure';
    },
    probes: () => [...plans.values()].flatMap(probesFor),
  };
}
