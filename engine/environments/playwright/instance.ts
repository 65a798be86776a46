import type { Job } from '../../support/job.ts';
import type { Host, Instance, StartContext, VerifierSettings } from '../environment.ts';
import type { ServerSpec } from '../server-spec.ts';
import type { Snapshot } from '../snapshot.ts';
import { Browser } from './browser/server.ts';
import { type Site, startSite } from './site/site.ts';
import { WebApplication } from './verifying/application.ts';
import { verifierSettingsOf } from './verifying/settings.ts';

/** A site, and a browser that reaches nothing else. */
export class WebsiteInstance implements Instance {
  readonly site: Site;
  readonly browser: Browser;
  readonly application: WebApplication | undefined;
  readonly system: Instance['system'];
  readonly variables: Record<string, string>;
  readonly aliases: Record<string, string>;
  readonly servers: ServerSpec[];
  readonly verifierSettings: VerifierSettings;
  readonly #initial: Snapshot;

  private constructor(
    initial: Snapshot,
    site: Site,
    browser: Browser,
    application: WebApplication | undefined,
    { user }: Host,
  ) {
    this.application = application;
    this.site = site;
    this.browser = browser;
    this.system = browser.system;
    this.#initial = initial;
    this.variables = { root: site.url };
    this.aliases = { first_page: site.startUrl };
    this.servers = [browser.server];
    this.verifierSettings = verifierSettingsOf(site, application?.socket ?? site.proxy.socket, user);
  }

  static async start(initial: Snapshot, context: StartContext & Host): Promise<WebsiteInstance> {
    const site = await startSite(initial, context);
    const application = site.changes ? await WebApplication.of(site) : undefined;
    return new WebsiteInstance(initial, site, await Browser.of(site, context), application, context);
  }

  async snapshot(): Promise<Snapshot> {
    return this.#initial;
  }

  async load(_snapshot: Snapshot, job?: Job): Promise<void> {
    await this.browser.reset();
    await this.site.reset(job);
  }

  async dispose(): Promise<void> {
    await using _site = this.site;
    await using _application = this.application;
    await this.browser.reset();
  }
}
