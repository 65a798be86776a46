import type { CallStep, Tool } from '#shared/calls.ts';
import type { Traits } from '#shared/environment.ts';
import type { Operation } from '#shared/library.ts';
import type { PageView } from '#shared/page.ts';
import type { PublishPlan } from '#shared/publish.ts';
import type { Edit } from '#shared/sandbox.ts';
import type { Finding, Settings } from '#shared/settings.ts';
import type { User } from '../settings/user.ts';
import type { Job } from '../support/job.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';
import type { DraftedCheck, Expectations } from '../verifiers/draft/expectations.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import type { ObjectStore } from '../workspace/objects.ts';
import type { Scratch } from '../workspace/scratch.ts';
import type { TaskFiles } from '../workspace/task-folder.ts';
import type { HarborImage, McpmarkLayout } from './harnesses.ts';
import type { ServerSpec } from './server-spec.ts';
import type { VocabularyOf } from './shapes/records/vocabulary.ts';
import type { Session, SessionSettings } from './shapes/tables/session.ts';
import type { Snapshot } from './snapshot.ts';

/** A kind of system that tasks are written against. Nothing outside this folder asks which kind. */
export interface Environment {
  readonly kind: string;
  readonly traits: Traits;
  /**
   * The modules that its drafts and snippets are made from, in its `assets/` or in `templates/verifiers/`. One of them
   * says how a verifier finds the sandbox, and defines `expand`, which fills in references such as `{{root}}`.
   */
  readonly verifierTemplates: readonly string[];
  /** The `packages` of its verifiers, for `doctor`. */
  readonly packages?: readonly string[];
  /** Only where there is no diff to draft from: checks on what a solution leaves, in place of its parts' own. */
  draftChecks?(shown: Demonstration, expectations: Expectations): Promise<DraftedCheck[]>;
  /** Only where its states hold records. The vocabulary has the environment's name. */
  readonly vocabulary?: VocabularyOf;
  /** A state with nothing in it. */
  empty(objects: ObjectStore): Snapshot;
  capture(source: string, context: CaptureContext): Promise<Capture>;
  /** Writes a state out where the user asks, and returns that place in full. */
  restore(snapshot: Snapshot, destination: string, job: Job): Promise<string>;
  /** Finds out what creating a state in the user's own account would take, and creates nothing yet. */
  publish?(snapshot: Snapshot, destination: string, context: AccountContext): Promise<Publication>;
  /** Makes a live copy of a state. */
  start(snapshot: Snapshot, context: StartContext & Host): Promise<Instance>;
  /** What a sandbox of the state would run as the user, if a state can hold such a thing. See `Trust`. */
  codeOf?(snapshot: Snapshot): TaskFiles;
  /** The tools that a state lists, if it has servers of its own. Nothing is started. */
  listedTools?(snapshot: Snapshot): Tool[];
  /** Its lines of `doctor`, if it needs anything installed. */
  diagnose?(settings: Settings): Promise<Finding[]>;
  /** Only where the system has a clock of its own, which steps can read. */
  clock?(): Promise<Clock>;
  /** What calls would create, update or delete, judged without running them. */
  operationsOf(calls: readonly CallStep[], initial: () => Snapshot | undefined): Operation[];
  /** The tool calls that edits in the tree take. Refuses an edit that no tool can make. */
  planEdits(snapshot: Snapshot, edits: readonly Edit[]): CallStep[];
  /**
   * Fills the empty `environment/` of a Harbor task: a state, and a Dockerfile that puts three scripts in
   * /opt/taskwright. `start.sh` makes the state live, `ready.sh` tells if it is, and `server.sh` is the MCP server.
   */
  exportToHarbor?(snapshot: Snapshot, folder: string, job: Job): Promise<HarborImage>;
  /** Only where MCPMark has such a service. */
  readonly mcpmark?: McpmarkLayout;
}

export interface Clock {
  /** Why it cannot be shifted on this machine, and how to mend that. */
  lack?: string;
}

/** What a sandbox needs of the workspace that it is started in. */
export interface Host {
  scratch: Scratch;
  user: User;
}

export interface StartContext {
  /** The instance's own, which the caller removes afterwards. */
  folder: string;
  scratch: Scratch;
  job: Job;
  /** How far ahead the system's clock runs, if it has one. See `Environment.clock`. */
  clockShiftSeconds?: number;
}

export interface CaptureContext {
  /** Takes the captured content. It reaches the workspace only if the whole capture succeeds. */
  objects: ObjectStore;
  /** The workspace's folder, which must not be captured into itself. */
  workspace: string;
  /** For a source that is a script. The user has named it, so it needs no confirmation. */
  python(): Promise<Runtime>;
  /** A key of the user's, by the name of the environment variable that can supply it. */
  secret?(name: string): Promise<string | undefined>;
  /** Only where the user named the source, and so vouches for what it says to run. */
  user?: User;
  /** The source lies in a checkout, and is to be read as MCPMark would read it. */
  asMcpmark?: boolean;
  scratch: Scratch;
  job: Job;
}

/** What it takes to reach the user's account with a service. */
export type AccountContext = Pick<CaptureContext, 'secret' | 'scratch' | 'job'>;

export interface Publication {
  plan: PublishPlan;
  /** Returns the address of what it made. If it is cut short, its error says what exists. */
  create(): Promise<string>;
}

export interface Capture {
  snapshot: Snapshot;
  /** The source as it is safe to store: no secret, and nothing that only holds on this machine. */
  source: string;
  /** Whatever was left out or stored differently. */
  notes: string[];
}

/** The live system behind a sandbox. */
export interface Instance {
  /** What each reference, such as `{{root}}`, stands for. */
  readonly variables: Record<string, string>;
  /** References whose values are ordinary words, such as `{{repo}}`. Only an argument of that name is recorded as one. */
  readonly aliases?: Record<string, string>;
  readonly servers: readonly ServerSpec[];
  /** Only where the system is a stand-in for a service's HTTP API. */
  readonly api?: ServedApi;
  /** Only where its tools drive a browser. Looking at the open page is no call. */
  readonly browser?: { startUrl: string; look(signal: AbortSignal): Promise<PageView | null> };
  /** Only where steps change a system that no snapshot can hold. */
  readonly application?: Application;
  /** The program that holds the state and runs what solvers send it, if there is one. */
  readonly system?: { name: string; version: string; confined: boolean };
  /** What MCPMark's contract gives a verifier of this environment. */
  readonly verifierSettings: VerifierSettings;
  /** Whether its tools make up ids, which recorded steps must then refer to. */
  readonly makesIds?: boolean;
  /** Brings what a verifier reads up to date, if that is a copy. */
  beforeVerdict?(): Promise<void>;
  /** What the system holds now. Its content can be read until the instance is disposed of. */
  snapshot(job?: Job): Promise<Snapshot>;
  /** Makes the system hold exactly this, without going through its tools. If that fails, only a load mends it. */
  load(snapshot: Snapshot, job?: Job): Promise<void>;
  /** Runs statements in the system's own language, if it has one. One that fails is `bad-input`. */
  perform?(statements: readonly string[], job?: Job): Promise<void>;
  /** Only where it holds tables. See `sessionOn`. */
  connect?(settings: SessionSettings): Promise<Session>;
  /** Its own rules that what it holds does not keep, if loading does not check them all. */
  brokenRules?(): Promise<string[]>;
  dispose(): Promise<void>;
}

/** A system whose end state is the steps that led to it. */
export interface Application {
  /** The requests that may have changed it since it was fresh. The same act gives the same text. */
  writes(): string[];
  /** Lets the next verifier in, or turns it away. */
  receive(door: { open: boolean }): Visit;
  inputsOf(step: CallStep): Input[];
}

export interface Visit {
  wasTurnedAway(): boolean;
  /** Each completes "The verifier ...". */
  changes(): string[];
}

/** A value that a step enters. */
export interface Input {
  text: string;
  replaced(other: string): CallStep;
}

export interface ServedApi {
  /** Answers a GET, such as of "/repos/{{owner}}/{{repo}}/issues?state=all", as a client would be answered. */
  get(path: string): Promise<{ status: number; body: unknown }>;
  /** Serves it on loopback until the instance is disposed of. */
  listen(port?: number): Promise<{ url: string; token: string }>;
  /** Whatever was asked of it that it lacks, since this was last called. */
  takeGaps(): string[];
}

export interface VerifierSettings {
  args: string[];
  env: Record<string, string>;
  /** All of the instance that a confined verifier or script can reach. */
  folders: string[];
  sockets: string[];
  /** What Python needs beyond its own library, as pip names it. */
  packages?: readonly string[];
  /** Folders that it may only read. */
  readable?: string[];
  /** The variable that names the folder of `messages.json`, if there is one. */
  resultFolder?: string;
  /** The settings that depend on what a verifier imports. */
  forCode?(code: string, python: Runtime): Promise<Partial<VerifierSettings>>;
}
