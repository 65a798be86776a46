import { expectPinned } from './pins.ts';

/** Fields that are there or not by what the machine has installed. */
const VARIES = /^\.findings\[\]\.(disables|remedy)/;
/** Their keys are data. */
const MAPS = /\.(files|arguments|tools|inputSchema|versions|servers)$/;

export function* shape(value, path = '') {
  const type = Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;
  if (path && !VARIES.test(path)) yield `${path.slice(1)}: ${type}`;
  if (type === 'list') for (const item of value) yield* shape(item, `${path}[]`);
  if (type !== 'object' || path.split('.').length > 4) return;
  for (const [key, each] of Object.entries(value))
    yield* shape(each, `${path}.${MAPS.test(path) ? '*' : key}`);
}

export const factsOf = ({ status, json }) => [`exit ${status}`, ...new Set(shape(json))].sort();

/** For a command that needs more around it than the tour has, from a test that runs it anyway. Gives `result` back. */
export function pinned(line, result) {
  expectPinned('json-elsewhere', { [line]: factsOf(result) }, { some: true });
  return result;
}
