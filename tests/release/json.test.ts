import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { cliHere } from '../support/cli-here.ts';
import { write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';
import { commands } from './commands.ts';
import { unpack } from './format-1.ts';
import { expectPinned } from './pins.ts';

const FILES = {
  'desk/a.txt': 'Email: ada@example.org\n',
  'job.md': 'Write `done.txt` with the word `yes`.',
  'solution.json': JSON.stringify([write('done.txt', 'yes')]),
  'wrong.json': JSON.stringify([write('done.txt', 'no')]),
  'lax.py': "import os, sys\nsys.exit(not os.path.exists(os.environ['FILESYSTEM_TEST_DIR'] + '/done.txt'))\n",
  'looks.json': JSON.stringify(Array(8).fill({ tool: 'get_fares', arguments: {} })),
};

/** In order, on the format 1 workspace. */
const TOUR = `
  init
  doctor
  state capture desk --env filesystem --from desk
  state list
  state show desk
  state set desk --licence CC0-1.0
  state profile desk
  state scan desk
  state check
  state restore desk --to restored
  task new job --state desk --instruction job.md --solution solution.json
  verifier draft job
  verify job --calls solution.json wrong.json
  example add job --label wrong --calls wrong.json
  verifier weigh job
  validate job
  task show job
  trial job --model scripted --k 1
  trials job --regrade
  review policy --approvals 1
  review queue
  review solve job --calls solution.json --reviewer Tester
  review request-changes job --reviewer Tester --comment description.md:1:Unclear
  review show job
  review approve job --reviewer Tester
  review send job --reviewer Tester --out review.yaml
  export job --format bundle --out bundle
  state scrub desk
  state diff desk@1 desk@2
  state move desk --apply
  task confirm job
  task set job --verifier lax.py
  review break job --calls wrong.json --note Lax --reviewer Tester
  waive notes/count --cause stray-item --reason Harmless
  task delete job
  trash list
  trash restore file-the-invoices
  state delete desk
  trash empty
  collect
  import bundle
  task list
  library
  behaviour list let-volunteers-check-in
  verifier judge find-electric-bikes --model scripted
  server list saltmere-bikes
  server read-only saltmere-bikes saltmere-bikes get_fares
  server remove garden-office chat
  simulate traverse saltmere-bikes --calls looks.json
  simulate show saltmere-bikes
  simulate start saltmere-bikes --to handlers
  simulate forget saltmere-bikes
  persona blueprint garden-office@2
  persona generate garden-office@2 --count 1 --changes 1 --plain
  persona populate garden-office@2 --seed 2
  author --state notes --topic Keys --model scripted
  task show nothing
`;
const KEEP_RUNNING = ['studio --no-open', 'state serve tidetable'];
/** These need more around them. The tests of their own subjects read their JSON. */
const ELSEWHERE =
  /^(mcp|containers|drift|state publish|server add|behaviour (add|remove)|simulate (save|ask|propose|accept|reject|fidelity))$/;

/** Fields that are there or not by what the machine has installed. */
const VARIES = /^\.findings\[\]\.(disables|remedy)/;
/** Their keys are data. */
const MAPS = /\.(files|arguments|tools|inputSchema|versions|servers)$/;

function* shape(value, path = '') {
  const type = Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;
  if (path && !VARIES.test(path)) yield `${path.slice(1)}: ${type}`;
  if (type === 'list') for (const item of value) yield* shape(item, `${path}[]`);
  if (type !== 'object' || path.split('.').length > 4) return;
  for (const [key, each] of Object.entries(value))
    yield* shape(each, `${path}.${MAPS.test(path) ? '*' : key}`);
}

const factsOf = ({ status, json }) => [`exit ${status}`, ...new Set(shape(json))].sort();

test.skipIf(lacks('python', 'git', 'tar') || lacksPostgres())(
  'every command keeps its exit status, and the fields of its JSON',
  { timeout: 300_000 },
  async () => {
    const model = await startScriptedModel(['Done.', call('ping'), ...Array(6).fill('Nothing to add.')]);
    const options = { cwd: folderWith(FILES), env: model.env };
    const workspace = unpack('workspace.tar.gz');
    const cli = cliHere(workspace, options);
    const facts = {};

    for (const line of TOUR.trim().split(/\n\s*/)) {
      facts[line] = factsOf(await cli(...line.split(' '), '--trust'));
    }
    for (const line of KEEP_RUNNING) {
      const child = spawnCli([...line.split(' '), '--workspace', workspace, '--json'], options);
      const closed = once(child, 'close');
      onTestFinished(() => child.kill() && closed);
      const [first] = await once(createInterface(child.stdout), 'line');
      facts[line] = [...shape(JSON.parse(first))].sort();
    }

    const toured = (name) => Object.keys(facts).some((line) => `${line} `.startsWith(`${name} `));
    expect([...commands().keys()].filter((name) => !toured(name) && !ELSEWHERE.test(name))).toEqual([]);
    expectPinned('json', facts);
  },
);
