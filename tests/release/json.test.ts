import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { cliHere } from '../support/cli-here.ts';
import { write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';
import { todoServer } from '../support/todos.ts';
import { commands } from './commands.ts';
import { unpack } from './format-1.ts';
import { expectPinned, readPins } from './pins.ts';
import { factsOf, shape } from './shapes.ts';

const handler = (reply) => `def handle(user, arguments):\n    return "${reply}"\n`;

const FILES = {
  'desk/a.txt': 'Email: ada@example.org\n',
  'job.md': 'Write `done.txt` with the word `yes`.',
  'solution.json': JSON.stringify([write('done.txt', 'yes')]),
  'wrong.json': JSON.stringify([write('done.txt', 'no')]),
  'lax.py': "import os, sys\nsys.exit(not os.path.exists(os.environ['FILESYSTEM_TEST_DIR'] + '/done.txt'))\n",
  'looks.json': JSON.stringify(Array(8).fill({ tool: 'get_fares', arguments: {} })),
  'wrong/handlers/saltmere-bikes/get_fares.py': handler('Free'),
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
  server add garden-office --from servers.json
  simulate traverse saltmere-bikes --calls looks.json
  simulate show saltmere-bikes
  simulate start saltmere-bikes --to handlers
  simulate propose saltmere-bikes --from wrong --model bot
  simulate reject saltmere-bikes --proposal bot
  simulate ask saltmere-bikes --model scripted
  simulate accept saltmere-bikes --proposal scripted
  simulate save saltmere-bikes --from wrong
  simulate forget saltmere-bikes
  persona blueprint garden-office@2
  persona generate garden-office@2 --count 1 --changes 1 --plain
  persona populate garden-office@2 --seed 2
  author --state notes --topic Keys --model scripted
  task show nothing
`;
const KEEP_RUNNING = ['studio --no-open', 'state serve tidetable'];
/** It speaks MCP and prints no document. `interface.test.ts` pins its tools. */
const NO_JSON = 'mcp';

test.skipIf(lacks('python', 'git', 'tar') || lacksPostgres())(
  'every command keeps its exit status, and the fields of its JSON',
  { timeout: 300_000 },
  async () => {
    const handlers = [{ file: 'saltmere-bikes/get_fares.py', source: handler('Dear') }];
    const servers = readFileSync(todoServer().source);
    const model = await startScriptedModel([
      'Done.',
      call('propose_handlers', { state: 'saltmere-bikes', handlers }),
      'Proposed.',
      call('ping'),
      ...Array(6).fill('Nothing to add.'),
    ]);
    const options = { cwd: folderWith({ ...FILES, 'servers.json': servers }), env: model.env };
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

    const lines = [...Object.keys(facts), ...Object.keys(readPins('json-elsewhere'))];
    const toured = (name) => lines.some((line) => `${line} `.startsWith(`${name} `));
    expect([...commands().keys()].filter((name) => !toured(name))).toEqual([NO_JSON]);
    expectPinned('json', facts);
  },
);
