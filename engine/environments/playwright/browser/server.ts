import { isAbsolute, normalize, sep } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Arguments, Tool } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { Box, PageView } from '#shared/page.ts';
import { findBubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import type { NoConfinement } from '../../../verifiers/confinement/confinement.ts';
import type { Host, Instance } from '../../environment.ts';
import type { Outcome, SharedServer } from '../../server-spec.ts';
import type { Site } from '../site/site.ts';
import { findChromium } from './chromium.ts';
import type { BrowserHost } from './host.ts';
import { Pool } from './pool.ts';
import { type Launch, serverVersion } from './program.ts';
import { readSnapshot } from './snapshot.ts';
import { aim } from './targets.ts';

const RUN_CODE = 'browser_run_code';
const HOW_TO_RUN_UNCONFINED =
  'Or, if you trust all the code that will run, allow it in Settings, or set TASKWRIGHT_UNCONFINED_BROWSER=1.';

const Seen = PageView.omit({ nodes: true }).extend({
  snapshot: z.string(),
  boxes: z.record(z.string(), Box),
});

let tools: Tool[] | undefined;

/** A sandbox's browser, behind the real server at the version that MCPMark pins. None runs until a call needs it. */
export class Browser {
  readonly server: SharedServer;
  /** Nothing, if no browser is installed. Its calls then say so. */
  readonly system: Instance['system'];
  readonly startUrl: string;
  readonly #site: Site;
  readonly #context: Host;
  readonly #launch: Launch;
  readonly #noConfinement: NoConfinement | undefined;
  readonly #inTurn = pLimit(1);
  #host: BrowserHost | undefined;

  private constructor(site: Site, context: Host, [chromium, found]: Awaited<ReturnType<typeof findParts>>) {
    this.startUrl = site.startUrl;
    this.#site = site;
    this.#context = context;
    this.#launch = { chromium: chromium?.program, confinement: 'wrap' in found ? found : undefined };
    this.#noConfinement = 'wrap' in found ? undefined : found;
    this.system = chromium && { name: 'Chromium', version: chromium.version, confined: 'wrap' in found };
    this.server = {
      ...serverVersion(),
      connect: async () => ({ tools: await this.#tools(), call: (...call) => this.call(...call) }),
    };
  }

  static async of(site: Site, context: Host): Promise<Browser> {
    return new Browser(site, context, await findParts(context));
  }

  /** A `ref` may be the server's own, or a target such as `the link "Next"`. */
  call(tool: string, args: Arguments, signal: AbortSignal): Promise<Outcome> {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const answered = this.#answerItself(tool, args);
      if (answered) return answered;
      const host = await this.#running();
      try {
        return await this.#call(host, tool, args, signal);
      } finally {
        // What was abandoned halfway may still be acting.
        host.spoilt ||= signal.aborted || tool === RUN_CODE;
      }
    });
  }

  /** The open page, if there is one. It is no call. */
  look(signal: AbortSignal): Promise<PageView | null> {
    return this.#inTurn(async () => {
      const seen = this.#host?.connection.closed === false && (await this.#host.ask('look', {}, signal));
      if (!seen) return null;
      const { snapshot, boxes, ...view } = Seen.parse(seen);
      const nodes = readSnapshot(snapshot).map(({ ref = '', label, ...node }) => ({
        ...node,
        box: boxes[ref],
      }));
      return { ...view, nodes };
    });
  }

  /** Gives the browser up, with its tabs, cookies, storage and files. The next call gets a fresh one. */
  reset(): Promise<void> {
    return this.#inTurn(() => this.#giveBack());
  }

  async #call(host: BrowserHost, tool: string, args: Arguments, signal: AbortSignal): Promise<Outcome> {
    await host.openBrowser(signal);
    const snapshotOf = async (fresh: boolean) =>
      z
        .string()
        .nullable()
        .parse(await host.ask('snapshot', { fresh }, signal)) ?? undefined;
    const aimed = await aim(args, snapshotOf, signal);
    if ('fault' in aimed) return failure(aimed.fault);
    // With `_meta`, a call would choose the server's folder.
    const { _meta, ...sent } = aimed.sent;
    const result = await host.connection.call(tool, sent, signal);
    const misses = this.#site.takeMisses();
    const missing =
      misses.length > 0 ? ['### Not in this copy of the site', ...misses.map((miss) => `- ${miss}`)] : [];
    return {
      ...result,
      text: [result.text, ...missing].join('\n'),
      ...(misses.length > 0 && { misses }),
      readOnly: onlyLooks(tool, args),
      record: aimed.record,
    };
  }

  /** For the calls that the server would let out of the sandbox. */
  #answerItself(tool: string, { filename }: Arguments): Outcome | undefined {
    if (tool === 'browser_install')
      return { failed: false, text: '### Result\nThe browser is installed.', media: [], readOnly: true };
    if (typeof filename === 'string' && (isAbsolute(filename) || normalize(filename).split(sep)[0] === '..'))
      return failure(`${filename} is outside the browser's folder. Give a relative file name.`);
    const lack = this.#noConfinement;
    if (tool !== RUN_CODE || !lack || this.#context.user.settings().browserRunsUnconfined) return undefined;
    throw new TaskwrightError(
      'missing',
      `${RUN_CODE} can read files and run programs, so it runs only inside bubblewrap. ${lack.reason} ${lack.remedy} ${HOW_TO_RUN_UNCONFINED}`,
    );
  }

  async #tools(): Promise<Tool[]> {
    if (tools) return tools;
    const pool = Pool.of(this.#context.scratch);
    const host = await pool.take(this.#launch);
    tools = host.connection.tools;
    await pool.giveBack(host);
    return tools;
  }

  async #running(): Promise<BrowserHost> {
    if (this.#host?.connection.closed === false) return this.#host;
    await this.#giveBack();
    this.#launch.chromium ??= (await findChromium(this.#context.user.settings().chromium)).program;
    this.#host = await Pool.of(this.#context.scratch).take({ ...this.#launch });
    this.#host.leadTo(this.#site.proxy.socket);
    return this.#host;
  }

  async #giveBack(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    if (host) await Pool.of(this.#context.scratch).giveBack(host);
  }
}

const findParts = ({ user }: Host) =>
  Promise.all([findChromium(user.settings().chromium).catch(() => undefined), findBubblewrap()]);

const failure = (text: string): Outcome => ({ failed: true, text: `### Error\n${text}`, media: [] });

/** Whether a solution can do without the call. Later steps may need a wait, or a file that was saved. */
function onlyLooks(tool: string, { action, filename }: Arguments): boolean {
  if (tool === 'browser_tabs') return action === 'list';
  const reads = tools?.some(({ name, readOnly }) => name === tool && readOnly) ?? false;
  return reads && tool !== 'browser_wait_for' && !filename;
}
