import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { type ServerConfig, ServerName } from '#shared/servers.ts';
import { parseJson } from '../../../support/json.ts';
import { userPath } from '../../../support/paths.ts';
import { readTyped } from '../../../support/text.ts';
import { mapValues, placeholder } from './placeholders.ts';

export interface GivenServer {
  name: string;
  config: ServerConfig;
  readOnly?: string[];
}

const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** Null leaves one out. */
const Texts = z
  .record(z.string(), Scalar.nullable())
  .transform((all) =>
    Object.fromEntries(Object.entries(all).flatMap(([key, value]) => (value === null ? [] : [[key, value]]))),
  )
  .nullish();

/** What the desktop clients write, between them. `readOnly` is our own. */
const Entry = z.object({
  command: z.string().trim().optional(),
  args: z.array(Scalar).nullish(),
  env: Texts,
  cwd: z.string().nullish(),
  envFile: z.string().optional(),
  url: z.string().optional(),
  serverUrl: z.string().optional(),
  httpUrl: z.string().optional(),
  headers: Texts,
  disabled: z.boolean().optional(),
  readOnly: z.array(z.string()).optional(),
});
type Entry = z.infer<typeof Entry>;

const Entries = z.record(z.string(), Entry).optional();
const File = z.object({ mcpServers: Entries, servers: Entries });

const EXAMPLE = 'It should look like {"mcpServers": {"NAME": {"command": "npx", "args": ["…"]}}}.';

/** The form gives a file's text in place of its path. */
export const isInline = (source: string): boolean => /^\s*\{\s*["}]/.test(source);

/** Editors allow comments and a last comma. Lines keep their numbers. */
const withoutComments = (text: string): string =>
  text
    .replace(
      /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g,
      (all, kept) => kept ?? all.replace(/[^\n]/g, ''),
    )
    .replace(/("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g, '$1');

export function readServers(source: string): { given: GivenServer[]; notes: string[] } {
  const path = isInline(source) ? undefined : userPath(source);
  const file = path ?? 'The text';
  const { mcpServers, servers } = parseJson(
    withoutComments(path ? readTyped(path) : source),
    file,
    File,
    EXAMPLE,
  );
  const given: GivenServer[] = [];
  const notes: string[] = [];
  const refuse = (why: string): TaskwrightError => new TaskwrightError('bad-input', `${file} ${why}`);

  for (const [key, entry] of Object.entries(mcpServers ?? servers ?? {})) {
    if (entry.disabled) {
      notes.push(`${key} is disabled, and was left out.`);
      continue;
    }
    const name = key.replace(/[^\w.-]+/g, '-').replace(/^[.-]+|-+$/g, '');
    if (!ServerName.safeParse(name).success)
      throw refuse(`has a server "${key}". Give it a name of letters from A to Z, digits, "-" and "_".`);
    if (given.some((each) => each.name.toLowerCase() === name.toLowerCase()))
      throw refuse(`has two servers that would be called ${name}.`);
    const config = configOf(entry, path && dirname(path));
    if (!config) throw refuse(`gives ${key} neither a "command" nor a "url".`);

    if (name !== key) notes.push(`"${key}" is called ${name}.`);
    if (entry.envFile) notes.push(`The envFile of ${name} was not read. List its variables under "env".`);
    if ('cwd' in config && !entry.cwd)
      notes.push(`${name} names a file by a relative path, so it runs in ${config.cwd}.`);
    given.push({ name, config, readOnly: entry.readOnly });
  }
  if (given.length === 0) throw refuse(`has no server that is in use. ${EXAMPLE}`);
  return { given, notes };
}

function configOf(entry: Entry, folder = process.cwd()): ServerConfig | undefined {
  const { command, url = entry.serverUrl ?? entry.httpUrl } = entry;
  const ours = (config: ServerConfig): ServerConfig =>
    mapValues(config, (value) => inOurWords(value, folder));
  if (!command) return url?.trim() ? ours({ url: url.trim(), headers: entry.headers ?? {} }) : undefined;
  const args = entry.args ?? [];
  const isBeside = (word: string): boolean =>
    /[./\\]/.test(word) && !isAbsolute(word) && existsSync(resolve(folder, word));
  const given = entry.cwd && inOurWords(entry.cwd, folder);
  const beside = [command, ...args].some(isBeside) ? folder : undefined;
  const cwd = given ? (given.startsWith('${') ? given : resolve(folder, given)) : beside;
  return ours({ command, args, env: entry.env ?? {}, cwd });
}

/** Other clients' ways to write a variable or a place. */
function inOurWords(value: string, folder: string): string {
  return value
    .replace(/\$\{(?:env|input):([\w.-]+)\}/g, (_, name: string) =>
      placeholder(name.replace(/\W|^(?=\d)/g, '_')),
    )
    .replace(/^~(?=[/\\])|\$\{userHome\}/g, () => placeholder('HOME'))
    .replace(/\$\{workspaceFolder\}/g, () => folder.replace(/[/\\]\.(vscode|cursor)$/, ''));
}
