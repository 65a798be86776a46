import { finish } from '#shared/job.ts';
import { mkdir, move, startWithTask, write } from '../support/engine.ts';

export const STATE = {
  'orders.csv': 'name,amount\nAda,120\nBrook,345\nCyril,678\n',
  'inbox/bill.txt': 'Bill 4411, paid in full.\n',
  'inbox/menu.txt': 'Soup and bread.\n',
  'settings.txt': 'mode: draft\nowner: Dana\nmode of travel: train\n',
  'far/away/notes.txt': 'Water the plants.\n',
  'spare/': '',
};
export const REPORT = 'Cyril: 678\nBrook: 345\nAda: 120\nTotal: 1143\n';
export const INSTRUCTION = `Write report.txt with a line "name: amount" for each row of orders.csv, and a line for the total.
Move the bill to a new folder, paid. In settings.txt, set the mode to final.
Then tell me: how much is the total?`;
export const SOLUTION = [
  write('report.txt', REPORT),
  mkdir('paid'),
  move('inbox/bill.txt', 'paid/bill.txt'),
  write('settings.txt', STATE['settings.txt'].replace('draft', 'final')),
  { answer: 'The total is 1143.' },
];

/** A Python expression for each check. Together they are sound. */
const CHECKS = {
  report: `sorted(lines("report.txt")) == sorted(${JSON.stringify(REPORT)}.splitlines())`,
  moved: 'text("paid/bill.txt") == STATE["inbox/bill.txt"] and "inbox/bill.txt" not in found',
  settings: 'lines("settings.txt") == STATE["settings.txt"].replace("draft", "final").splitlines()',
  answer: 're.findall(r"\\d+", answer.replace(",", "")) == ["1143"]',
  untouched: 'all(text(path) == STATE[path] for path in KEPT) and (root / "spare").is_dir()',
  stray: 'found <= {*STATE, *"report.txt paid paid/bill.txt inbox far far/away spare".split()}',
};

/** The sound verifier, with some of its checks replaced. */
export const verifierWith = (holes = {}) => `
import json, os, re, sys, time
from pathlib import Path

STATE = ${JSON.stringify(STATE)}
KEPT = ["orders.csv", "inbox/menu.txt", "far/away/notes.txt"]
root = Path(os.environ["FILESYSTEM_TEST_DIR"])
found = {path.relative_to(root).as_posix() for path in root.rglob("*")}
last = json.loads(Path(os.environ["MCP_MESSAGES"]).read_text())[-1]
content = last.get("content", "") if last.get("role") == "assistant" else ""
answer = content if isinstance(content, str) else " ".join(part["text"] for part in content)

def text(path):
    return (root / path).read_bytes().decode("utf-8-sig") if (root / path).is_file() else ""

def lines(path):
    return [line.strip() for line in text(path).splitlines() if line.strip()]

results = {
${Object.entries({ ...CHECKS, ...holes })
  .map(([name, holds]) => `    "${name}": ${holds},`)
  .join('\n')}
}
for name, holds in results.items():
    print("PASS" if holds else "FAIL", name)
sys.exit(0 if all(results.values()) else 1)
`;

export async function plant(holes, options = {}) {
  const task = { instruction: INSTRUCTION, solution: SOLUTION, verifier: verifierWith(holes), ...options };
  const started = await startWithTask(STATE, task);
  const validate = async () => {
    const [report] = (await finish(started.api.validation.run({ tasks: ['job'] }))).tasks;
    const gate = (wanted) => report.gates.find(({ name }) => name === wanted);
    return { ...report, wrong: gate('rejects-wrong'), right: gate('accepts-valid') };
  };
  const addExample = (label, note, from) =>
    finish(started.api.example.add({ task: 'job', label, note, from }));
  return { ...started, validate, addExample };
}

export const causesOf = ({ faults }) => faults.map(({ cause }) => cause);
