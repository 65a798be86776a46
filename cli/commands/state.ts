import type { Command } from 'commander';
import { ENVIRONMENTS } from '#engine/environments/registry.ts';
import { describeNotes, describeProfile } from '#engine/profiles/describe.ts';
import { readCalls } from '#engine/workspace/call-files.ts';
import type { Api } from '#shared/api/contract.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count, formatBytes, oneOf, sample } from '#shared/format.ts';
import { type Problem, parseStateRef, type StateVersion } from '#shared/state.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { colours, table } from '../output.ts';
import { addStateMove } from './move.ts';
import { addScrub } from './scrub.ts';
import { addStateDiff } from './state-diff.ts';
import { addStatePublish } from './state-publish.ts';
import { addStateServe } from './state-serve.ts';
import { reportDeleted } from './trash.ts';

const KINDS = oneOf(ENVIRONMENTS.map(({ kind }) => kind));

export function addState(program: Command): void {
  const state = program.command('state').description('capture, compare, scrub, delete and restore states');
  addStateMove(state);
  addStatePublish(state);
  addStateServe(state);

  command(state, 'capture <name>', 'snapshot a source; an existing name gets a new version')
    .option('--env <env>', `the kind of system, which a new state needs: ${KINDS}`)
    .requiredOption(
      '--from <source>',
      'a folder, an archive, a dump, a URL, an mcpServers file, "docker:CONTAINER...", "empty" or "state:NAME"',
    )
    .option('--calls <file>', 'replay these calls on a copy first')
    .option('--licence <text>', 'the terms on which it may be used, such as CC-BY-4.0')
    .action(
      (
        name: string,
        options: CommonOptions & { env?: string; from: string; calls?: string; licence?: string },
      ) =>
        withWorkspace(options, async ({ api, wait }) => {
          const calls = options.calls ? readCalls(options.calls) : undefined;
          const { env = await envOf(api, name), from, licence } = options;
          const json = await wait(api.state.capture({ name, env, from, calls, licence }));
          const what = `${name}@${json.version} (${short(json)}): ${sizeOf(json)}.`;
          return {
            json,
            lines: [json.unchanged ? `Nothing has changed since ${what}` : `Captured ${what}`, ...json.notes],
          };
        }),
    );

  command(state, 'list', 'list the states, each at its latest version').action((options: CommonOptions) =>
    withWorkspace(options, async ({ api }) => {
      const json = await api.state.list();
      const rows = json.states.map((each) => [
        each.name,
        each.env,
        String(each.version),
        short(each),
        sizeOf(each),
      ]);
      const lines =
        rows.length > 0
          ? table(rows, ['name', 'environment', 'version', 'digest', 'size'])
          : ['No states yet. Add one with "taskwright state capture".'];
      return { json, lines: [...lines, ...json.problems.map(describeProblem)] };
    }),
  );

  command(state, 'show <name>', 'show a state and its versions; NAME@N is version N').action(
    (name: string, options: CommonOptions) =>
      withWorkspace(options, async ({ api }) => {
        const shown = await api.state.show(parseStateRef(name));
        const uses = await api.state.uses({ name: shown.name });
        const tasksOn = ({ version }: StateVersion): string[] =>
          uses.tasks.filter((task) => task.version === version).map(({ id }) => id);
        const rows = shown.versions.map((each) => [
          String(each.version),
          short(each),
          sizeOf(each),
          each.capturedAt,
          each.capturedBy,
          each.source,
          each.licence ?? 'none',
          sample(tasksOn(each)) || 'none',
        ]);
        const versions = table(rows, [
          'version',
          'digest',
          'size',
          'captured',
          'by',
          'source',
          'licence',
          'tasks',
        ]);
        return {
          json: { ...shown, states: [shown], tasks: uses.tasks },
          lines: [
            `${colours.bold(shown.name)}, ${shown.env}`,
            ...versions,
            ...uses.unreadable.map(colours.red),
          ],
        };
      }),
  );

  command(state, 'profile <name>', 'show what a state holds, and its notes; NAME@N is version N').action(
    (name: string, options: CommonOptions) =>
      withWorkspace(options, async ({ api, wait }) => {
        const profile = await wait(api.profile.show({ state: parseStateRef(name) }));
        const notes = await api.note.list({ state: profile.state });
        const noted = describeNotes(notes, profile.state.name);
        return {
          json: { ...profile.state, findings: profile.findings, limits: profile.limits, ...notes },
          lines: [...describeProfile(profile), ...(noted.length > 0 ? ['Notes and ideas', ...noted] : [])],
        };
      }),
  );

  addStateDiff(state);

  command(state, 'set <name>', "set every version's licence; NAME@N is version N alone")
    .requiredOption('--licence <text>', 'such as CC-BY-4.0, or "" for none')
    .action((name: string, options: CommonOptions & { licence: string }) =>
      withWorkspace(options, async ({ api }) => {
        const json = await api.state.set({ state: parseStateRef(name), licence: options.licence });
        return { json, lines: [`The licence of ${name} is ${json.licence ?? 'not stated'}.`] };
      }),
    );

  command(
    state,
    'delete <name>',
    'put a state that no task uses in the trash; NAME@N is version N alone',
  ).action((name: string, options: CommonOptions) =>
    withWorkspace(options, async ({ api }) =>
      reportDeleted(await api.trash.deleteState(parseStateRef(name))),
    ),
  );

  addScrub(state);

  command(state, 'check', 're-hash everything stored').action((options: CommonOptions) =>
    withWorkspace(options, async ({ api, wait }) => {
      const json = await wait(api.state.check());
      const checked = `Checked ${count(json.states.length, 'state')} and ${count(json.objects, 'object')}`;
      const summary = `${checked}: ${json.ok ? 'all whole' : count(json.problems.length, 'problem')}.`;
      return { json, lines: [...json.problems.map(describeProblem), summary], negative: !json.ok };
    }),
  );

  command(state, 'restore <name>', 'write a state out; NAME@N is version N')
    .requiredOption('--to <dest>', "a new or empty folder, an empty database's URL, or a .sql file")
    .action((name: string, options: CommonOptions & { to: string }) =>
      withWorkspace(options, async ({ api, wait }) => {
        const json = await wait(api.state.restore({ state: parseStateRef(name), to: options.to }));
        return { json, lines: [`Restored ${json.name}@${json.version} to ${json.to}.`] };
      }),
    );
}

async function envOf(api: Api, name: string): Promise<string> {
  const state = (await api.state.list()).states.find((each) => each.name === name);
  if (state) return state.env;
  throw new TaskwrightError('bad-input', `"${name}" would be a new state, so give --env: ${KINDS}.`);
}

const short = ({ digest }: StateVersion): string => digest.slice(0, 12);
const sizeOf = ({ items, bytes }: StateVersion): string => `${count(items, 'item')}, ${formatBytes(bytes)}`;
const describeProblem = ({ subject, message }: Problem): string => `${colours.red(subject)}: ${message}`;
