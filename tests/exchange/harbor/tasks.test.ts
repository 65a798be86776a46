import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { findPostgres } from '#engine/environments/postgres/cluster/installation.ts';
import { packagePath } from '#engine/support/package.ts';
import { findPython } from '#engine/verifiers/python/find-python.ts';
import { packageFolder } from '#engine/verifiers/python/packages.ts';
import { finish } from '#shared/job.ts';
import { startEngine, startWithTask, write } from '../../support/engine.ts';
import { describeFolder, folderWith, storedFiles } from '../../support/folders.ts';
import { lacksPostgres, sql, startWithDatabase } from '../../support/postgres.ts';
import { lacks } from '../../support/programs.ts';
import { inContainer, postgresMcpHome } from './container.ts';

const AWKWARD = `"""'$(exit 3)' \`x\` \\ é\n[agent]\n{{literal:root}}`;

const exportTo = (api, out, tasks = ['job']) =>
  finish(api.exchange.export({ tasks, format: 'harbor', out, draft: true }));

const create = (api, id, state, verifier, steps = undefined, more = {}) =>
  api.task.create({
    id,
    state: { name: state },
    files: [
      { name: 'description.md', text: AWKWARD },
      { name: 'verify.py', text: verifier },
    ],
    solution: steps && { steps },
    ...more,
  });

const NOTE_AND_ANSWER = `import json, os, sys
from pathlib import Path
root = Path(os.environ["FILESYSTEM_TEST_DIR"])
last = json.loads(Path(os.environ["MCP_MESSAGES"]).read_bytes())[-1]
if "CRASH" in os.environ:
    raise KeyError("a fault of the verifier")
answered = last.get("role") == "assistant" and last["content"][0]["text"] == f"See {root}/note.txt"
sys.exit(0 if answered and (root / "note.txt").read_text().endswith("[agent]\\n{{root}}") else 1)
`;

const trajectory = (...steps) =>
  JSON.stringify({ steps: steps.map((step) => ({ source: 'agent', ...step })) });
const calling = (name, message = '') => ({
  message,
  tool_calls: [{ tool_call_id: 'a', function_name: name, arguments: {} }],
});

describe.skipIf(lacks('python', 'bwrap'))('a filesystem task in Harbor', () => {
  test('keeps its state, and scores 1 solved, 0 wrong, and nothing when something else broke', async () => {
    const source = folderWith({
      'empty/': '',
      [`${'long é '.repeat(20)}/.gitignore`]: '*\r\n',
      'run.sh': 'x',
    });
    chmodSync(join(source, 'run.sh'), 0o755);
    utimesSync(join(source, 'run.sh'), 1_000_000_000.25, 1_000_000_000.25);
    const { api, capture } = await startEngine();
    await capture(source);
    const steps = [write('note.txt', AWKWARD), { answer: 'See {{root}}/note.txt' }];
    await create(api, 'odd/job', 'desk', NOTE_AND_ANSWER, steps, { details: { title: AWKWARD } });

    const { exported, notes } = await exportTo(api, folderWith(), ['odd/job']);
    const [{ path, check }] = exported;
    expect(check.status, check.message).toBe('pass');
    expect(notes).toEqual([expect.stringContaining('needs an agent that leaves an ATIF trajectory')]);
    const config = parse(readFileSync(join(path, 'task.toml'), 'utf8'));
    expect(config.task).toMatchObject({ name: 'taskwright/odd__job', description: AWKWARD });
    expect(readFileSync(join(path, 'instruction.md'), 'utf8')).toContain(AWKWARD);
    expect(readdirSync(join(path, 'environment')).sort()).toEqual([
      'Dockerfile',
      'ready.sh',
      'server.sh',
      'start.sh',
      'state.tar',
    ]);

    const answer = 'See /srv/taskwright_files/note.txt';
    const logs = {
      'verifier/reward.json': '{"reward": 1}',
      'finishes.json': trajectory(
        calling('mcp__filesystem__write_file'),
        calling('mark_task_complete', answer),
      ),
      'cut-off.json': trajectory(calling('read_file', answer)),
    };
    const run = await inContainer(
      path,
      `mkdir /srv/taskwright_files; grade unstarted
       start; cp -a /srv/taskwright_files /srv/initial; grade idle
       sh /solution/solve.sh >/logs/agent/oracle.txt; start; grade oracle
       (export CRASH=1; grade crash)
       cp /logs/finishes.json /logs/agent/trajectory.json; grade finishes
       cp /logs/cut-off.json /logs/agent/trajectory.json; grade cutOff
       rm /logs/agent/trajectory.json; grade noTrajectory
       echo 1 >/logs/agent/exit-code.txt; grade brokenOracle`,
      { logs },
    );
    expect(describeFolder(join(run.srv, 'initial'))).toEqual(describeFolder(source));
    expect(run.rewards).toEqual({
      ...{ idle: '0', oracle: '1', finishes: '1', cutOff: '0' },
      ...{ unstarted: '', crash: '', noTrajectory: '', brokenOracle: '' },
    });
    expect(run.said('crash')).toContain('a fault of the verifier');
    expect(run.said('noTrajectory')).toContain('Use an ATIF agent');
    expect(run.said('brokenOracle')).toContain('could not replay');
    expect(run.messages('finishes')[1]).toMatchObject({ type: 'function_call', name: 'write_file' });
  });
});

const GRANTED = `import os, sys, psycopg2
try:
    cursor = psycopg2.connect(os.environ["DATABASE_URL"]).cursor()
    cursor.execute("SET ROLE clerk; SELECT (SELECT count(*) FROM notes), (SELECT n FROM counted)")
    sys.exit(0 if cursor.fetchone() == (2, 1) else 1)
except psycopg2.Error:
    sys.exit(1)
`;

describe.skipIf(lacksPostgres() || lacks('python', 'postgres-mcp'))('a PostgreSQL task in Harbor', () => {
  test('has its roles and stale views, and a server that is down is no wrong answer', async () => {
    const { api } = await startWithDatabase(`
      CREATE ROLE clerk; CREATE TABLE notes (body text); INSERT INTO notes VALUES ('a');
      CREATE MATERIALIZED VIEW counted AS SELECT count(*) AS n FROM notes; GRANT SELECT ON counted TO clerk;
      INSERT INTO notes VALUES ('$(b)');`);
    await create(api, 'job', 'shop', GRANTED, [sql('SELECT oops'), sql('GRANT SELECT ON notes TO clerk')]);
    const [{ path, check }] = (await exportTo(api, folderWith())).exported;
    expect(check.status, check.message).toBe('pass');

    const { bin, major } = await findPostgres();
    expect(readFileSync(join(path, 'environment/Dockerfile'), 'utf8')).toContain(`FROM postgres:${major}-`);
    const run = await inContainer(
      path,
      `mkdir /srv/postgres; sh /opt/taskwright/load.sh; grade down
       start; start; grade idle
       sh /solution/solve.sh; grade oracle`,
      {
        path: [bin],
        binds: { '/opt/postgres-mcp': postgresMcpHome() },
        env: { PYTHONPATH: await packageFolder(await findPython(''), ['psycopg2-binary==2.9.10']) },
      },
    );
    expect(run.rewards).toEqual({ down: '', idle: '0', oracle: '1' });
  });

  test('gets the packages that postgres-mcp is tested with', () => {
    const [shipped, tested] = [
      'engine/environments/postgres/assets/harbor/requirements.txt',
      '.ci/postgres-mcp.txt',
    ];
    expect(readFileSync(packagePath(shipped), 'utf8')).toBe(readFileSync(packagePath(tested), 'utf8'));
  });
});

test('an export replaces only its own unchanged work, and refuses before it writes', async () => {
  const { api, root } = await startWithTask({ 'a.txt': 'a' }, { verifier: 'raise SystemExit(1)' });
  const out = folderWith({ 'tasks/theirs/task.toml': 'mine' });
  const first = await exportTo(api, out);
  expect(first.notes).toEqual([expect.stringContaining('has no solution')]);
  const written = storedFiles(out);
  await exportTo(api, out);
  expect(storedFiles(out)).toEqual(written);

  for (const id of ['theirs', 'a/b', 'a__b']) await create(api, id, 'desk', 'raise SystemExit(1)');
  await api.task.create({ id: 'unverified', state: { name: 'desk' } });
  mkdirSync(join(root, 'tasks/pages'));
  writeFileSync(
    join(root, 'tasks/pages/task.yaml'),
    'origin: { format: mcpmark, path: pages, env: notion, state: wiki }\n',
  );
  writeFileSync(join(out, 'tasks/job/environment/Dockerfile'), 'FROM mine');
  const refusal = await exportTo(api, out, ['a/b', 'a__b', 'job', 'theirs', 'unverified', 'pages']).catch(
    (error) => error,
  );
  expect(refusal.message.split('\n')).toEqual([
    expect.stringContaining('"a__b" would replace the task "a/b"'),
    expect.stringContaining('"job" would replace an export that has been changed since'),
    expect.stringContaining('"theirs" would replace something that Taskwright did not write'),
    expect.stringContaining('"unverified" has no verify.py'),
    '"pages" is a notion task. Only filesystem and postgres tasks can go to Harbor.',
    'Nothing was exported.',
  ]);
  expect(existsSync(join(out, 'tasks/a__b'))).toBe(false);
});
