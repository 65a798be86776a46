import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bare, luhn, mod97 } from '#engine/maintenance/scrub/checksums.ts';
import { findByForm } from '#engine/maintenance/scrub/patterns.ts';
import { StandIns } from '#engine/maintenance/scrub/stand-ins.ts';
import { finish } from '#shared/job.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const KEY = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});
const PEOPLE = `Staff list\r\n\r\nname;email;phone;card;iban
Ada Quillfeather;ada.quillfeather@initech.com;(415) 555-0132;4111 1111 1111 1111;DE89 3704 0044 0532 0130 00
José Zubiri;jose@initech.com;020 7946 0958;;`;

test('ordinary numbers are nobody’s', () => {
  const text =
    '2024-01-31 20240131120006 1706702400000 +1234.567890 v1.2.3.4 version 1.2.3.4 127.0.0.1 12:30:45 logo@2x.png 4111111111111112';
  expect([...findByForm(text)]).toEqual([]);
});

test('stand-ins stay distinct when there is little room, and differ from run to run', () => {
  const emails = Array.from({ length: 120 }, (_, n) => `${((n % 26) + 10).toString(36)}${n}@b.co`);
  const values = emails.map((text) => ({ kind: 'email', text, key: text }));
  const [first, second] = [new StandIns(values), new StandIns(values)].map((standIns) =>
    emails.map((email) => standIns.for('email', email)),
  );
  expect(new Set(first).size).toBe(emails.length);
  expect(first).not.toEqual(second);
});

test('files: each value gets one stand-in everywhere, and all else stays', async () => {
  const { api, engine, capture } = await startEngine();
  const files = {
    'people.csv': PEOPLE,
    'logins.csv': 'surname,password\nokonkwo,swordfish\n',
    'model.py': 'surname: str\npassword = settings.password\n',
    'long.txt': `${'a b '.repeat(50_000)}@`,
    'ada_quillfeather/wide.txt': Buffer.from(
      '\ufeffADA QUILLFEATHER, +1 415 555 0132, 4111111111111111\r\n',
      'utf16le',
    ),
    'old.txt': Buffer.from('Café: José Zubiri of Initech, 078-05-1120, from 203.0.113.77', 'latin1'),
    'note.json': `{"body": "Hi\\njose@initech.com", "by": "Jos\\u00e9 Zubiri", "key": ${JSON.stringify(KEY)}}`,
    '.env': `GH=${TOKEN}\nDB_PASSWORD=hunter22\nADMIN=root@example.org\n`,
    'scan.pdf': '%PDF-1.4 jose@initech.com',
  };
  await capture(folderWith(files), 'desk', { licence: 'MIT' });
  const asked = { state: { name: 'desk', version: 1 }, texts: ['initech', 'Hooli', 'jose'] };
  const scan = await finish(api.state.scan(asked));
  const absent = expect.stringMatching(/^"Hooli" was not found/);
  expect(scan.notes).toEqual([absent]);
  const distinct = Object.fromEntries(scan.found.map((found) => [found.kind, found.distinct]));
  expect(distinct).toEqual({
    secret: 4,
    card: 1,
    iban: 1,
    'national-id': 1,
    email: 3,
    phone: 3,
    ip: 1,
    name: 3,
    text: 1,
  });
  expect(scan.found.find(({ kind }) => kind === 'name').values[0]).toMatchObject({
    shown: 'Ada Quillfeather',
    places: ['the name of ada_quillfeather', 'ada_quillfeather/wide.txt, line 1', 'people.csv, line 4'],
  });
  expect(scan.unsearched).toEqual([{ path: 'scan.pdf', reason: 'a PDF' }]);
  expect(JSON.stringify(scan)).not.toMatch(/hunter22|wWPw5k4aXc|4111 1111/);

  await expect(finish(api.state.scrub({ ...asked, keep: ['nobody'] }))).rejects.toThrow(
    'no "nobody" to keep',
  );
  const scrubbed = await finish(api.state.scrub({ ...asked, keep: ['root@example.org'] }));
  expect(scrubbed).toMatchObject({
    version: 2,
    licence: 'MIT',
    notes: [absent, expect.stringContaining('desk@1 still holds')],
  });
  const [before, after] = [1, 2].map(
    (version) => engine.workspace.states.snapshot({ name: 'desk', version }).parts.files,
  );
  const read = (path, encoding = 'utf8') => after.objects.read(after.file(path).hash).toString(encoding);
  const [[name, email, phone, card, iban], [other, otherEmail]] = read('people.csv')
    .split('\n')
    .slice(3)
    .map((line) => line.split(';'));
  const folder = name.toLowerCase().replace(' ', '_');
  const wide = read(`${folder}/wide.txt`, 'utf16le');
  const company = /@(\w{7})\.com$/.exec(email)[1];

  expect(email).toBe(`${folder.replace('_', '.')}@${company}.com`);
  expect([luhn(bare(card)), mod97(bare(iban))]).toEqual([0, 1]);
  expect(wide).toBe(
    `\ufeff${name.toUpperCase()}, +1 415 ${phone.slice(6).replace('-', ' ')}, ${bare(card)}\r\n`,
  );
  const old = read('old.txt', 'latin1');
  expect(old).toMatch(
    new RegExp(`^Café: ${other} of ${company}, \\d{3}-\\d\\d-\\d{4}, from [\\d.]{12}$`, 'i'),
  );
  const note = JSON.parse(read('note.json'));
  expect(note).toMatchObject({ body: `Hi\n${otherEmail}`, by: other });
  expect(note.key.split('\n').filter((line) => line && KEY.includes(line))).toHaveLength(2);
  expect(read('.env')).toMatch(/^GH=ghp_\w{36}\nDB_PASSWORD=\w{8}\nADMIN=root@example.org\n$/);
  expect([read('people.csv'), wide, old, read('.env')].join()).not.toMatch(
    /quillfeather|zubiri|initech|555.0132|7946 0958|1111 1111|0532 0130|078-05|113\.77|hunter22|wWPw5k/i,
  );
  const times = (tree) => [...tree.entries.values()].map(({ modified }) => modified).sort();
  expect(times(after)).toEqual(times(before));
});

test.skipIf(lacksPostgres())('a database keeps its keys, joins and checks, or is not stored', async () => {
  const { api, engine, open } = await startWithDatabase(`
    CREATE TABLE users (email varchar(16) PRIMARY KEY, last_name text UNIQUE, phone bigint, seen inet, photo bytea,
      ssn text CHECK (ssn LIKE '078-05-1%'));
    CREATE TABLE posts (id serial PRIMARY KEY, by text REFERENCES users DEFAULT 'u1@initech.com', body text, more jsonb);
    INSERT INTO users SELECT 'u' || n || '@initech.com', 'O''Zubir' || chr(96 + n), 4155550100 + n,
      ('203.0.113.' || n)::inet, 'x', '078-05-11' || n + 10 FROM generate_series(1, 20) n;
    INSERT INTO posts (by, body, more) SELECT email, E'a\\\\b\\t' || last_name, jsonb_build_object('to', E'\\n' || email) FROM users;
    CREATE TABLE staff (first_name text, last_name text, remark text);
    INSERT INTO staff VALUES ('Steve', 'King', 'Lunch Steve');
    CREATE TABLE tracks (name text);
    INSERT INTO tracks VALUES ('Speed King'), ('Steve Harris, Dave Murray'),
      ('Steve King'), ('Call Steve'), ('Best Steve''s Mix'), ('Yesterday Steve wrote it'), ('King');
    CREATE TABLE parcels (label text);
    INSERT INTO parcels VALUES ('Steve James King'), ('REFUND STEVE');`);
  const state = { name: 'shop', version: 1 };
  await expect(finish(api.state.scrub({ state }))).rejects.toThrow(
    'would break the check users_ssn_check on users',
  );
  expect((await finish(api.state.scan({ state }))).namesakes.toSorted()).toEqual([
    'parcels.label',
    'tracks.name',
  ]);
  const scrubbed = await finish(
    api.state.scrub({ state, kinds: ['email', 'name', 'phone', 'ip'], spare: ['tracks.name'] }),
  );
  expect(scrubbed.version).toBe(2);
  expect(scrubbed.replaced.map(({ distinct }) => distinct)).toEqual([20, 20, 20, 22]);
  expect(scrubbed.notes[0]).toMatch(/^In tracks.name, a first or last name stays/);
  expect(scrubbed.notes[1]).toMatch(/^In parcels.label, a first or last name was also replaced/);
  expect(scrubbed.unsearched).toEqual([
    { path: 'public/tables/users, column photo', reason: 'of the type bytea' },
  ]);

  const sandbox = await open(engine.workspace.states.snapshot({ name: 'shop' }));
  await using session = await sandbox.instance.cluster.connect();
  const joined = await session.rows(`SELECT * FROM public.posts JOIN public.users ON by = email
    WHERE body = E'a\\\\b\\t' || last_name AND more ->> 'to' = E'\\n' || email`);
  expect(joined).toHaveLength(20);
  expect(JSON.stringify(joined)).not.toMatch(/initech|Zubir|41555501\d\d|203\.0\.113/);
  const left =
    await session.rows(`SELECT name FROM (SELECT name FROM public.tracks UNION SELECT remark FROM public.staff
    UNION SELECT label FROM public.parcels) t WHERE name ~* 'Steve|King' ORDER BY 1`);
  expect(left).toEqual([{ name: 'Speed King' }, { name: 'Steve Harris, Dave Murray' }]);
  // The default still names a user, and rows that are read again are stored as they were.
  await session.rows('UPDATE public.users SET phone = phone; INSERT INTO public.posts DEFAULT VALUES');
  const changes = sandbox.initial.parts.database.diff((await sandbox.instance.snapshot()).parts.database);
  expect(changes).toMatchObject([{ path: 'public/tables/posts', rows: { added: 1, edited: 0, removed: 0 } }]);
});

test('a password is found whatever it looks like, and what only stands for one is not', async () => {
  const { api, capture } = await startEngine();
  const kept = {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Compose's own syntax.
    'compose.yml': 'DB_PASSWORD: ${DB_PASSWORD}\nADMIN_PASSWORD: "{{ vault.admin }}"\nPGPASSWORD: postgres\n',
    'labels.json': '{"password": "Type it here", "old_password": "<yours-here>"}',
    'grades.csv': 'pass,day_pass\nPassed,Weekly\n',
    'app.py': 'password = load_it\n',
    'schema.json': '{"password": "varchar", "db": {"password": "optional"}}',
    'hosts.csv': 'host,default_password\na,Not changed\n',
  };
  const secret = {
    '.env': 'DB_PASS=correcthorsebattery\nPGPASSWORD=Xk9fLq2mZt # live\nROOT_PASSWORD="quotedword" # old\n',
    'app.json': '{"password": "mysecretword", "admin": {"password": "aB3(x9!kQ2z"}}',
    'users.csv': 'id,password_digest\n1,my dog Rexford 99\n2,QWERTYUIOP\n3,{bcrypt}$2a$10$N9qo8uLOickgx2ZM\n',
  };
  await capture(folderWith({ ...kept, ...secret }));
  await finish(api.state.scrub({ state: { name: 'desk' } }));
  const { to } = await finish(api.state.restore({ state: { name: 'desk' }, to: join(folderWith(), 'out') }));
  const read = (name) => readFileSync(join(to, name), 'utf8');
  expect(Object.keys(kept).map(read)).toEqual(Object.values(kept));
  expect(Object.keys(secret).map(read).join()).not.toMatch(
    /correcthorse|Xk9f|quotedword|mysecret|kQ2z|Rexford|QWERTY|N9qo8/,
  );
});
