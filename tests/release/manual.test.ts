import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from './commands.ts';

const inDocs = readdirSync('docs', { recursive: true }).map((name) => join('docs', name));
const PAGES = ['README.md', ...inDocs.filter((name) => name.endsWith('.md'))];
const FENCE = /^```(\w*)\n([\s\S]*?)^```/gm;

const read = (page) => readFileSync(page, 'utf8');
const prose = (page) => read(page).replace(FENCE, '');
const anchors = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const links = PAGES.flatMap((page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? join(dirname(page), file) : page,
    anchor,
  })),
);

test('every link leads somewhere, and every page and picture is linked to', () => {
  expect(
    links.filter(
      ({ target, anchor }) => !existsSync(target) || (anchor && !anchors(target).includes(anchor)),
    ),
  ).toEqual([]);
  expect(inDocs.filter((file) => file.includes('.') && !links.some(({ target }) => target === file))).toEqual(
    [],
  );
});

test('every command that the manual shows exists, with those flags', () => {
  const known = [...commands()];
  const shown = PAGES.flatMap((page) => [...read(page).matchAll(FENCE)])
    .filter(([, language]) => language === 'sh')
    .flatMap(([, , code]) => [...code.matchAll(/^(?:\w+=\S+ )?taskwright ([^#\n]*)/gm)])
    .map(([, line]) => line.trim());
  expect(shown.length).toBeGreaterThan(50);

  const works = (line) => {
    const [, command] = known.find(([name]) => `${line} `.startsWith(`${name} `)) ?? [];
    const flags = line.match(/(?<= )--[a-z-]+/g) ?? [];
    return command && flags.every((flag) => command.options.some(({ long }) => long === flag));
  };
  expect(shown.filter((line) => !works(line))).toEqual([]);
});

test("the command line's page has every command", () => {
  const page = read('docs/command-line.md').replace(
    /`(\w+) ([\w-]+) \\\| ([\w-]+)/g,
    (_, group, first, second) => `\`${group} ${first} \`${group} ${second}`,
  );
  expect([...commands().keys()].filter((name) => !page.includes(`\`${name}`))).toEqual([]);
});
