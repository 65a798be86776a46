import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { CaptureContext } from '../../../environment.ts';
import { makeBare } from '../../git/database.ts';
import { headOfPull } from '../../git/mirror.ts';
import { runGit } from '../../git/program.ts';
import { type Clone, HEADS, readRefs, TAGS } from '../clone.ts';

/** Says whom to trust, as it does for the user's own git. */
const CERTIFICATES = ['GIT_SSL_CAINFO', 'GIT_SSL_CAPATH', 'SSL_CERT_FILE', 'SSL_CERT_DIR'];
const STALL_SECONDS = 120;

interface Wanted {
  url: string;
  token?: string;
  folder: string;
  pulls: readonly number[];
  /** The commits that those pull requests are compared with. */
  bases: readonly string[];
}

/**
 * Fetches the branches, the tags and these pull requests' heads into a repository of ours, which may hold an earlier
 * try's. A fork's commits come from the repository's own refs/pull/, so no other is asked.
 */
export async function fetchCode(
  { url, token, folder, pulls, bases }: Wanted,
  { scratch, job }: CaptureContext,
  notes: string[],
): Promise<Pick<Clone, 'refs' | 'objects'>> {
  if (!existsSync(folder)) makeBare(folder);
  const basic = token && Buffer.from(`x-access-token:${token}`).toString('base64');
  const run = async (args: string[], input?: string): Promise<string> => {
    try {
      return String(
        (await runGit(folder, args, scratch, { env: environmentFor(url, basic), input, signal: job.signal }))
          .output,
      );
    } catch (error) {
      const { code, message } = describeError(error);
      if (job.signal.aborted || code !== 'broken') throw error;
      throw explain(
        url,
        [token, basic].reduce<string>(
          (text, secret) => (secret ? text.replaceAll(secret, '***') : text),
          message,
        ),
      );
    }
  };

  job.report({ message: 'Fetching the code and its history' });
  const heads = new Set(pulls.map(headOfPull));
  const wanted = Array.from(
    (await run(['ls-remote', '--refs', url])).matchAll(/^\w+\t(\S+)$/gm),
    ([, ref = '']) => ref,
  ).filter((ref) => ref.startsWith(HEADS) || ref.startsWith(TAGS) || heads.has(ref));
  const specs = [`${HEADS}*`, `${TAGS}*`, ...wanted.filter((ref) => heads.has(ref))].map(
    (ref) => `+${ref}:${ref}\n`,
  );
  const options = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules', '--no-auto-gc', '--stdin'];
  if (wanted.length > 0) await run(['fetch', ...options, url], specs.join(''));
  // No branch has a base that was pushed over, or whose branch is deleted.
  const lacking =
    (await run(['cat-file', '--batch-check'], bases.join('\n'))).match(/^\w+(?= missing$)/gm) ?? [];
  for (const sha of lacking)
    await run(['fetch', ...options, url], sha).catch((error) => {
      if (!/not our ref|unadvertised object/.test(describeError(error).message)) throw error;
      notes.push(
        `The server no longer has ${sha.slice(0, 7)}, so a pull request that is based on it may show other changes.`,
      );
    });
  const kept = new Set(wanted);
  return {
    refs: new Map([...readRefs(folder)].filter(([ref]) => kept.has(ref))),
    objects: join(folder, 'objects'),
  };
}

/** The token is in no argument and no file, and git follows no redirect with it. */
function environmentFor(url: string, basic: string | undefined): Record<string, string> {
  const settings = Object.entries({
    'http.followRedirects': 'false',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': String(STALL_SECONDS),
    ...(basic && { [`http.${url}.extraHeader`]: `Authorization: Basic ${basic}` }),
  });
  return Object.fromEntries([
    ...CERTIFICATES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
    ['GIT_ALLOW_PROTOCOL', new URL(url).protocol.slice(0, -1)],
    ['GIT_TERMINAL_PROMPT', '0'],
    ['GIT_CONFIG_COUNT', String(settings.length)],
    ...settings.flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${at}`, key],
      [`GIT_CONFIG_VALUE_${at}`, value],
    ]),
  ]);
}

function explain(url: string, complaint: string): TaskwrightError {
  const cause = complaint
    .replace(/^git \S+ failed: /, '')
    .replace(/\s*\n\s*/g, ' ')
    .replace(/\.$/, '');
  if (/could not read Username|Authentication failed|error: 40[134]|not found/i.test(cause))
    return new TaskwrightError(
      'forbidden',
      `Its code is not shared with you (${cause}). The token must be allowed to read its contents.`,
    );
  return new TaskwrightError(
    'missing',
    `The connection to ${new URL(url).host} failed while git fetched the code: ${cause}.`,
  );
}
