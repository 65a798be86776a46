/**
 * Aborts when told to, or when any of `causes` does, until it is disposed of. For work that is done many times:
 * Node keeps an `AbortSignal.any` for as long as it has a listener, and libraries never take theirs off.
 */
export class Stopper extends AbortController implements Disposable {
  readonly #causes: AbortSignal[];
  readonly #follow = (): void => this.abort(this.#causes.find(({ aborted }) => aborted)?.reason);

  constructor(...causes: AbortSignal[]) {
    super();
    this.#causes = causes;
    for (const cause of causes) cause.addEventListener('abort', this.#follow);
    if (causes.some(({ aborted }) => aborted)) this.#follow();
  }

  [Symbol.dispose](): void {
    for (const cause of this.#causes) cause.removeEventListener('abort', this.#follow);
  }
}
