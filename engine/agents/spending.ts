import type { Budget } from '#shared/budget.ts';
import { addUsage, NO_USAGE, type Usage } from '#shared/chat.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Model } from './model/model.ts';

export type Limit = 'token-limit' | 'money-limit';

/** Counts tokens and money against a budget. */
export class Spending {
  readonly #budget: Omit<Budget, 'turns'>;
  #used = NO_USAGE;

  constructor(budget: Omit<Budget, 'turns'>, model: Model) {
    expectEnforceable(budget, model);
    this.#budget = budget;
  }

  add(usage: Usage): void {
    this.#used = addUsage(this.#used, usage);
  }

  /** The limit that has been reached, if any. */
  get limit(): Limit | undefined {
    const { tokens, dollars } = this.#budget;
    const { input, output, cost = 0 } = this.#used;
    if (dollars !== undefined && cost >= dollars) return 'money-limit';
    return tokens !== undefined && input + output >= tokens ? 'token-limit' : undefined;
  }
}

/** Refuses a limit that could not be enforced. */
export function expectEnforceable(budget: Omit<Budget, 'turns'>, model: Model): void {
  if (budget.dollars !== undefined && !model.priced) {
    throw new TaskwrightError(
      'missing',
      `The budget is $${budget.dollars}, but "${model.name}" has no price, so its cost cannot be counted. Give it a price in Settings, or remove the limit on money.`,
    );
  }
}
