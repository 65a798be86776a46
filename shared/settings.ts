import { z } from 'zod';
import { Budget, Price } from './budget.ts';

/** Kept in the user's config folder. An empty text means "use the default". */
export const Settings = z.object({
  author: z.string().default(''),
  python: z.string().default(''),
  /** Where Python runs when a container confines it. */
  pythonImage: z.string().default(''),
  /** The folder of PostgreSQL's programs. */
  postgres: z.string().default(''),
  /** The real postgres-mcp's program. Without it, a database has the built-in server. */
  postgresMcp: z.string().default(''),
  /** The program of Chromium or Chrome. */
  chromium: z.string().default(''),
  baseUrl: z.string().default(''),
  model: z.string().default(''),
  /** How many tokens the model can take in. */
  contextTokens: z.int().min(2048).default(128_000),
  /** Whether solvers are sent the images in tools' results. A model that takes only text would refuse them. */
  solversSeeImages: z.boolean().default(false),
  /** By the model's name. Without a price, cost is unknown. */
  prices: z.record(z.string(), Price).default({}),
  budget: Budget.default({ turns: 40 }),
  /** Only matters where there is no confinement. */
  agentRunsUnconfined: z.boolean().default(false),
  /** Only matters where there is no bubblewrap. */
  sqlRunsUnconfined: z.boolean().default(false),
  /** Only matters where there is no bubblewrap. */
  browserRunsUnconfined: z.boolean().default(false),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
});
export type Settings = z.infer<typeof Settings>;

/** A secret has the name of the environment variable that can supply it. */
export const MODEL_KEY = 'OPENAI_API_KEY';
const TokenName = z.enum(['GITHUB_TOKEN', 'NOTION_TOKEN']);
export type TokenName = z.infer<typeof TokenName>;
export const SecretName = z.enum([MODEL_KEY, ...TokenName.options]);
export type SecretName = z.infer<typeof SecretName>;

export const SecretSource = z.enum(['keychain', 'environment', 'memory', 'none']);
export type SecretSource = z.infer<typeof SecretSource>;

/** The settings as the window sees them. No secret ever leaves the engine. */
export const SettingsView = z.object({
  saved: Settings,
  /** What is in force, once the environment and the defaults have filled the gaps. */
  effective: Settings,
  keySource: SecretSource,
  tokenSources: z.record(TokenName, SecretSource),
});
export type SettingsView = z.infer<typeof SettingsView>;

/** One line of `doctor`. */
export const Finding = z.object({
  name: z.string(),
  ok: z.boolean(),
  /** The version and place that were found, or what is wrong. */
  detail: z.string(),
  version: z.string().optional(),
  disables: z.string().optional(),
  remedy: z.string().optional(),
});
export type Finding = z.infer<typeof Finding>;
