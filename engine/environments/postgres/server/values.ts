import { pythonBytes, pythonDecimal, pythonFloat, pythonJson, pythonString } from './python-text.ts';

/** From PostgreSQL's text for a value to Python's. Undefined where Python has no such value, as for `infinity`. */
type Notation = (text: string) => string | undefined;

const DATE = String.raw`(\d{4})-(\d\d)-(\d\d)`;
const TIME = String.raw`(\d\d):(\d\d):(\d\d)(?:\.(\d+))?`;
const ELEMENT = /"([^"\\]*(?:\\.[^"\\]*)*)"|[^{},]+|[{},]/gs;
const PUNCTUATION: Record<string, string> = { '{': '[', '}': ']', ',': ', ', NULL: 'None' };
const MICROSECONDS_A_DAY = 86_400e6;

const microseconds = (fraction = ''): number => Number(fraction.padEnd(6, '0'));

function moment(type: string, form: string, zone = ''): Notation {
  const pattern = new RegExp(`^${form}$`);
  return (text) => {
    const parts = pattern.exec(text)?.slice(1);
    if (!parts) return undefined;
    const numbers = parts.map(Number);
    if (form.includes(TIME)) {
      const [seconds = 0] = numbers.splice(-2);
      const fraction = microseconds(parts.at(-1));
      numbers.push(...(fraction ? [seconds, fraction] : seconds ? [seconds] : []));
    }
    return `datetime.${type}(${numbers.join(', ')}${zone})`;
  };
}

function interval(text: string): string | undefined {
  const parts =
    /^(?:(\S+) years? ?)?(?:(\S+) mons? ?)?(?:(\S+) days? ?)?(?:([+-])?(\d+):(\d+):(\d+)(?:\.(\d+))?)?$/.exec(
      text,
    );
  if (!parts) return undefined;
  const at = (index: number): number => Number(parts[index] ?? 0);
  const clock =
    ((at(5) * 3600 + at(6) * 60 + at(7)) * 1e6 + microseconds(parts[8])) * (parts[4] === '-' ? -1 : 1);
  const carried = Math.floor(clock / MICROSECONDS_A_DAY);
  const rest = clock - carried * MICROSECONDS_A_DAY;
  const fields = Object.entries({
    days: at(1) * 365 + at(2) * 30 + at(3) + carried,
    seconds: Math.floor(rest / 1e6),
    microseconds: rest % 1e6,
  }).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));
  return `datetime.timedelta(${fields.join(', ') || 0})`;
}

const list =
  (element: Notation): Notation =>
  (text) =>
    text.replace(/^\[.*?=/, '').replace(ELEMENT, (token, quoted?: string) => {
      if (Object.hasOwn(PUNCTUATION, token)) return String(PUNCTUATION[token]);
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? token;
      return element(value) ?? pythonString(value);
    });

const integer: Notation = (text) => text;
const float: Notation = (text) => pythonFloat(Number(text));

/** Each type's id, and that of its array. */
const TYPES: [number, number, Notation][] = [
  [16, 1000, (text) => (text === 't' ? 'True' : 'False')],
  [17, 1001, (text) => (text.startsWith('\\x') ? pythonBytes(Buffer.from(text.slice(2), 'hex')) : undefined)],
  [18, 1002, pythonString],
  [19, 1003, pythonString],
  [20, 1016, integer],
  [21, 1005, integer],
  [23, 1007, integer],
  [25, 1009, pythonString],
  [26, 1028, integer],
  [114, 199, pythonJson],
  [700, 1021, float],
  [701, 1022, float],
  [1042, 1014, pythonString],
  [1043, 1015, pythonString],
  [1082, 1182, moment('date', DATE)],
  [1083, 1183, moment('time', TIME)],
  [1114, 1115, moment('datetime', `${DATE} ${TIME}`)],
  [1184, 1185, moment('datetime', `${DATE} ${TIME}\\+00`, ', tzinfo=datetime.timezone.utc')],
  [1186, 1187, interval],
  [1700, 1231, pythonDecimal],
  [2950, 2951, (text) => `UUID('${text}')`],
  [3802, 3807, pythonJson],
];

const NOTATIONS = new Map(
  TYPES.flatMap(([type, array, notation]) => [[type, notation] as const, [array, list(notation)] as const]),
);

/** A cell as postgres-mcp prints it. Any other type is printed as PostgreSQL's text for it. */
export function printValue(text: string | null, type: number): string {
  return text === null ? 'None' : (NOTATIONS.get(type)?.(text) ?? pythonString(text));
}
