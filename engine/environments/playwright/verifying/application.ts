import type { Socket } from 'node:net';
import type { Arguments, CallStep } from '#shared/calls.ts';
import { type Door, enter, openDoor } from '../../../support/door.ts';
import { decoded } from '../../../support/url.ts';
import type { Application, Input, Visit } from '../../environment.ts';
import type { Site, Write } from '../site/site.ts';
import { namesPassword, wordsOf } from '../site/tokens.ts';

/** Django keeps its lists of users and groups under /auth. */
const SIGN_IN = /\b((log ?(in|on)|sign ?in)(form|page|post|\d)?|authenticate|authn?(?! (user|group)\b))\b/;

/** `sent` is what was entered there, with the fields' names. A session may as well be a talk or a lesson. */
export function isSignIn(path: string, sent: string): boolean {
  const words = wordsOf(decoded(path));
  return SIGN_IN.test(words) || (/\bsessions?\b/.test(words) && namesPassword(decoded(sent)));
}

const describe = ({ method, path, body }: Write): string => `${method} ${path} ${body}`.trim();

/** A site that changes. Verifiers reach it through a door, which is shut while it is out of date. */
export class WebApplication implements Application, AsyncDisposable {
  readonly #site: Site;
  #door!: Door;
  #visit = { open: true, turnedAway: false };

  private constructor(site: Site) {
    this.#site = site;
  }

  static async of(site: Site): Promise<WebApplication> {
    const application = new WebApplication(site);
    application.#door = await openDoor(`${site.proxy.socket}-v`, (visitor) => application.#admit(visitor));
    return application;
  }

  get socket(): string {
    return this.#door.address;
  }

  writes(): string[] {
    return this.#site.writes().map(describe);
  }

  receive({ open }: { open: boolean }): Visit {
    const visit = { open, turnedAway: false };
    const before = this.#site.writes().length;
    this.#visit = visit;
    return {
      wasTurnedAway: () => visit.turnedAway,
      // Most pages can only be read by someone who has signed in.
      changes: () =>
        this.#site
          .writes()
          .slice(before)
          .filter(({ path, body }) => !isSignIn(path, body))
          .map(({ method, path }) => `sent ${method} ${path}`),
    };
  }

  inputsOf = inputsOf;

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#door[Symbol.asyncDispose]();
  }

  #admit(visitor: Socket): void {
    if (!this.#visit.open) {
      this.#visit.turnedAway = true;
      visitor.destroy();
      return;
    }
    const site = enter(this.#site.proxy.socket);
    site.on('error', () => visitor.destroy());
    visitor.on('close', () => site.destroy());
    visitor.pipe(site).pipe(visitor);
  }
}

/** What a step types or ticks. */
export function inputsOf(step: CallStep): Input[] {
  const { text, promptText, fields } = step.arguments;
  const input = (value: unknown, change: (other: string) => Arguments): Input[] =>
    typeof value === 'string' && value.trim()
      ? [
          {
            text: value,
            replaced: (other) => ({ ...step, arguments: { ...step.arguments, ...change(other) } }),
          },
        ]
      : [];
  if (step.tool === 'browser_type') return input(text, (other) => ({ text: other }));
  if (step.tool === 'browser_handle_dialog') return input(promptText, (other) => ({ promptText: other }));
  if (step.tool !== 'browser_fill_form' || !Array.isArray(fields)) return [];
  return fields.flatMap((field, at) =>
    input(field?.value, (value) => ({
      // A list has no such option, so it is left as it was.
      fields: field.type === 'combobox' ? fields.toSpliced(at, 1) : fields.with(at, { ...field, value }),
    })),
  );
}
