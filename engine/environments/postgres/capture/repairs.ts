import { NAME, nameIn, quoteName } from '../../shapes/tables/sql.ts';
import { SUPERUSER } from '../cluster/session.ts';

/** How a statement that was written for another server is made to suit ours. */
export interface Repair {
  /** What the user is told, unless nothing of the source is lost or changed. */
  note?: [what: string, which: string];
  /** Run first, as the superuser. */
  first?: string[];
  /** Run in its place. Without one, the statement is skipped. */
  instead?: string;
  /** Run when the dump has ended. */
  last?: string;
}

const ON_ROLE = new RegExp(
  String.raw`^(CREATE|ALTER|DROP)\s+(?:ROLE|USER)\s+(?:IF\s+EXISTS\s+)?(${NAME})(.*)$`,
  'is',
);
const OF_SERVER =
  /^(?:(?:CREATE|ALTER|DROP|COMMENT\s+ON|(?:GRANT|REVOKE)\s[\w\s,]+\sON)\s+(TABLESPACE|SUBSCRIPTION|PARAMETER|SYSTEM)|COMMENT\s+ON\s+(ROLE))\s/i;
const DROPS = new RegExp(
  String.raw`^(DROP\s|ALTER\s+(FOREIGN\s+)?TABLE\s+(IF\s+EXISTS\s+)?(ONLY\s+)?${NAME}+\s+(DROP\s+CONSTRAINT\s+${NAME}|ALTER\s+COLUMN\s+${NAME}\s+DROP\s+DEFAULT)$)`,
  'i',
);
const LACKED = 'Left out what this version of PostgreSQL lacks';
const NO_TABLESPACES = 'Stored in the default tablespace what was in';

/** For statements that must not run as they are. */
export function adapt(sql: string): Repair | undefined {
  const [, verb, role = '', rest = ''] = ON_ROLE.exec(sql) ?? [];
  if (verb && nameIn(role) === SUPERUSER && !/^\s*(SET|RESET|IN)\b/i.test(rest)) {
    const isWeaker = /\bNO(SUPERUSER|LOGIN)\b/i.test(rest);
    return isWeaker ? { note: ['Kept as the superuser, which it is not in the source', SUPERUSER] } : {};
  }
  const [, thing, commented] = OF_SERVER.exec(sql) ?? [];
  if (thing)
    return { note: ['Skipped what belongs to a server, and not to a database', thing.toUpperCase()] };
  if (commented) return { note: ['Left out', 'comments on roles'] };
  const tablespace = /^SET\s+default_tablespace\s*(?:=|TO)\s*(?!\s|'')(.+)/i.exec(sql)?.[1];
  if (tablespace) return { note: [NO_TABLESPACES, tablespace] };
  if (/^SELECT \* FROM pg_catalog\.pg_restore_\w+_stats\(/.test(sql))
    return { note: ['Left out', 'planner statistics'] };
  // Who granted a membership is not stored, and may not have the right here.
  const membership = /^(GRANT\s(?!.*\sON\s).*)\sGRANTED BY\s/is.exec(sql)?.[1];
  return membership ? { instead: membership } : undefined;
}

/** For a statement that the server refused with this message. */
export function repair(sql: string, message: string): Repair | undefined {
  if (DROPS.test(sql) && / does not exist$/.test(message)) {
    return { note: ['Skipped dropping what was not there', message.replace(/ does not exist$/, '')] };
  }
  const [, kind, name = ''] = /^(role|tablespace) "(.*)" does not exist$/s.exec(message) ?? [];
  if (kind === 'role' && name.startsWith('pg_')) return { note: [LACKED, `the role ${name}`] };
  if (kind === 'role') {
    const note: Repair['note'] = ['Made roles that the dump uses but does not define, without login', name];
    const role = `ROLE ${quoteName(name)}`;
    if (!/^SET\b/i.test(sql)) return { note, first: [`CREATE ${role}`], instead: sql };
    // The dump goes on as this role, whose rights in the source are unknown.
    return { note, first: [`CREATE ${role} SUPERUSER`], instead: sql, last: `ALTER ${role} NOSUPERUSER` };
  }
  if (kind === 'tablespace') {
    const first = ['SET allow_in_place_tablespaces = on', `CREATE TABLESPACE ${quoteName(name)} LOCATION ''`];
    return { note: [NO_TABLESPACES, name], first, instead: sql };
  }
  if (/^role ".*" already exists$/.test(message) && /^CREATE/i.test(sql)) {
    return { instead: sql.replace(/^CREATE/i, 'ALTER') };
  }
  if (/^(schema "public"|(language|extension) "plpgsql") already exists$/.test(message)) return {};
  return forOlderServer(sql, message);
}

function forOlderServer(sql: string, message: string): Repair | undefined {
  const setting = /^unrecognized configuration parameter "(.*)"$/.exec(message)?.[1];
  if (setting && /^(SET|RESET|SELECT pg_catalog\.set_config|ALTER\s+(ROLE|USER|DATABASE))\b/i.test(sql)) {
    return { note: [LACKED, `the setting ${setting}`] };
  }
  if (/^SET\s+default_with_oids/i.test(sql)) return { note: [LACKED, 'tables WITH OIDS'] };
  if (message === 'unrecognized privilege type "maintain"') {
    const rest = sql.replace(/,\s*MAINTAIN\b|\bMAINTAIN\s*,/i, '');
    return { note: [LACKED, 'the privilege MAINTAIN'], instead: rest === sql ? undefined : rest };
  }
  const [, grant, options = ''] =
    /^(GRANT\s.*)\sWITH\s(.*\b(?:INHERIT|SET) (?:TRUE|FALSE).*)$/is.exec(sql) ?? [];
  if (grant && message.startsWith('syntax error')) {
    return {
      note: /FALSE/i.test(options) ? [LACKED, `the options of ${sql}`] : undefined,
      instead: /ADMIN (OPTION|TRUE)/i.test(options) ? `${grant} WITH ADMIN OPTION` : grant,
    };
  }
  return undefined;
}
