import type { Command } from 'commander';
import { describeNotes, describeProfile } from '#engine/profiles/describe.ts';
import { readCalls } from '#engine/workspace/call-files.ts';
import { count, formatBytes } from '#shared/format.ts';
import { type Problem, parseStateRef, type StateVersion } from '#shared/state.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { colours, table } from '../output.ts';

export function addState(program: Command): void {
  const state = program.command('state').description('capture, list, check and restore states');

  command(state, 'capture <name>', 'snapshot a source; an existing name gets a new version')
    .requiredOption('--env <env>', 'the kind of system: filesystem or postgres')
    .requiredOption(
      '--from <source>',
      'a folder, an archive, a dump, a URL, "docker:CONTAINER...", "empty" or "state:NAME"',
    )
    .option('--calls <file>', 'replay these calls on a copy first')
    .action((name: string, options: CommonOptions & { env: string; from: string; calls?: string }) =>
      withWorkspace(options, async ({ api, wait }) => {
        const calls = options.calls ? readCalls(options.calls) : undefined;
        const json = await wait(api.state.capture({ name, env: options.env, from: options.from, calls }));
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
        const rows = shown.versions.map((each) => [
          String(each.version),
          short(each),
          sizeOf(each),
          each.capturedAt,
          each.source,
        ]);
        const versions = table(rows, ['version', 'digest', 'size', 'captured', 'source']);
        return {
          json: { ...shown, states: [shown] },
          lines: [`${colours.bold(shown.name)}, ${shown.env}`, ...versions],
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

const short = ({ digest }: StateVersion): string => digest.slice(0, 12);
const sizeOf = ({ items, bytes }: StateVersion): string => `${count(items, 'item')}, ${formatBytes(bytes)}`;
const describeProblem = ({ subject, message }: Problem): string => `${colours.red(subject)}: ${message}`;
