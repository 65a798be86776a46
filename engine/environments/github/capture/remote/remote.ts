import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { explain } from '../../../../support/system-errors.ts';
import type { Capture, CaptureContext } from '../../../environment.ts';
import { RecordTree } from '../../../shapes/records/record-tree.ts';
import { isSha } from '../../git/formats.ts';
import { GITHUB } from '../../vocabulary.ts';
import { Code } from '../code.ts';
import { type Address, ownsToken, TOKEN, TOKEN_SERVER } from './address.ts';
import { chooseBranches } from './branches.ts';
import { Client, Rejection } from './client.ts';
import { Fetched } from './fetched.ts';
import { fetchCode } from './git-fetch.ts';
import { expectReply, Lists } from './lists.ts';
import { fetchLogins } from './logins.ts';
import { trackerRecords } from './records.ts';
import { Repository } from './replies.ts';
import { fetchTracker } from './tracker.ts';

/** Reads a repository through its API and with git. It writes nothing there. */
export async function captureRemote(address: Address, context: CaptureContext): Promise<Capture> {
  const own = (await context.secret?.(TOKEN))?.trim() || undefined;
  const token = address.token ?? (ownsToken(address.site) ? own : undefined);
  let fetched: Fetched | undefined;
  try {
    // Otherwise fetch would refuse it, in a message that repeats it.
    if (token && !/^[!-~]+$/.test(token))
      throw new Rejection(401, 'it has a space, or a character that no token has');
    const client = new Client(address.api, token, context.job);
    context.job.report({ message: `Reading ${address.fullName}` });
    // Never from an earlier try, so that each try proves its access.
    const { body } = await client.get(`${address.api}/repos/${address.fullName}`);
    const repository = expectReply(body, Repository, address.fullName);
    fetched = new Fetched(context.scratch, `${address.site}/${repository.full_name}`);
    const lists = new Lists(`${address.api}/repos/${repository.full_name}`, client, fetched);
    const capture = await read({ ...address, token }, repository, lists, fetched, context);
    fetched.discard();
    return capture;
  } catch (error) {
    if (context.job.signal.aborted) throw error;
    const { code, message } = describeError(
      error instanceof Rejection
        ? explainRejection(error, address, { token, own, isFound: Boolean(fetched) })
        : explain(error),
    );
    const next = fetched ? ' What was fetched is kept for a day: capture again to go on from there.' : '';
    throw new TaskwrightError(code, `${address.shown} cannot be captured. ${message}${next}`);
  }
}

async function read(
  { site, shown, bounds, token }: Address,
  { name, full_name: fullName, description, default_branch: defaultBranch, has_pull_requests }: Repository,
  lists: Lists,
  fetched: Fetched,
  context: CaptureContext,
): Promise<Capture> {
  const notes: string[] = [];
  // Where they are switched off, their list is a 404, as for a token that may not read them.
  const wanted = has_pull_requests === false ? { ...bounds, pulls: 0 } : bounds;
  // The code comes second, so that it has every commit that a pull request names.
  const tracker = await fetchTracker(lists, wanted, context.job, notes);
  const pulls = tracker.pulls.map(({ pull }) => pull);
  const from = {
    url: `${site}/${fullName}.git`,
    token,
    folder: fetched.repository,
    pulls: pulls.map(({ number }) => number),
    bases: [...new Set(pulls.map(({ base }) => base.sha))].filter(isSha),
  };
  await using code = new Code(await fetchCode(from, context, notes), context, from.bases);
  notes.push(...(await chooseBranches(code, { defaultBranch, pulls, most: bounds.branches })));
  const logins = await fetchLogins(await code.authors(), lists, context.job, notes);
  const store = await code.records({ name, description, defaultBranch }, { logins });
  for (const record of trackerRecords(tracker, store.root.id)) store.put(record);
  if (fetched.reused > 0)
    notes.push(
      `Went on from an earlier try, and so ${count(fetched.reused, 'reply is', 'replies are')} from then.`,
    );
  const { snapshot } = new RecordTree(GITHUB, store.walk(undefined, { hidden: true }), context.objects);
  return { snapshot, source: shown, notes: [...notes, ...code.notesOn(store)] };
}

function explainRejection(
  { status, message }: Rejection,
  { site, api, token: inUrl }: Address,
  { token, own, isFound }: { token?: string; own?: string; isFound: boolean },
): TaskwrightError {
  const said = `${status}: ${message}`;
  const named = inUrl ? 'the token in the URL' : TOKEN;
  const remedy = token
    ? `Give ${named} access to read its contents, issues and pull requests.`
    : own
      ? `${TOKEN} is for another server, and was not sent. If it is for this one, set ${TOKEN_SERVER} to ${site}.`
      : `For a private one, set ${TOKEN}.`;
  if (status === 401 && token)
    return new TaskwrightError(
      'forbidden',
      `The server refused ${named} (${said}). It may be mistyped, expired or revoked. Give another.`,
    );
  if (status === 401)
    return new TaskwrightError('forbidden', `The server asks for a token (${said}). ${remedy}`);
  if (status === 404 && !isFound)
    return new TaskwrightError(
      'not-found',
      `There is no such repository, or it is not shared with you. Check its name. ${remedy}`,
    );
  if (status === 403 || status === 404)
    return new TaskwrightError('forbidden', `It is not shared with you in full (${said}). ${remedy}`);
  return status >= 500
    ? new TaskwrightError('missing', `The server failed (${said}).`)
    : new TaskwrightError(
        'bad-input',
        `${api} did not answer as GitHub's API does (${said}). Check the URL.`,
      );
}
