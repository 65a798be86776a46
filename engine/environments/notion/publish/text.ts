import type { Json } from '../account/account.ts';
import { contentOf, plainText, type Run } from '../account/items.ts';
import { withDashes } from '../twin/protocol.ts';

const MOST_RUNS = 100;
/** In UTF-16 units, of which a character may take two. */
const LONGEST_RUN = 2000;
const LONGEST_URL = 2000;
const LONGEST_EQUATION = 1000;

/** What a request may refer to. */
export interface Known {
  /** What an id of the state's is in the account, if it is there yet. */
  idOf(id: string): string | undefined;
  lose(cause: string): void;
}

/** Rich text as a request takes it. A link into the state follows it, and a mention of what is not there becomes its words. */
export function textRequest(runs: readonly Run[], known: Known): Json[] {
  const requests = runs.flatMap((run) => runRequests(run, known));
  if (requests.length <= MOST_RUNS) return requests;
  known.lose(`Texts with more than ${MOST_RUNS} runs of formatting, which lose it`);
  const pieces = piecesOf(plainText(runs));
  if (pieces.length > MOST_RUNS) known.lose('Texts that are too long, and are cut');
  return pieces.slice(0, MOST_RUNS).map((content) => ({ type: 'text', text: { content } }));
}

function runRequests(run: Run, known: Known): Json[] {
  const { annotations } = run;
  if (run.type === 'equation') {
    if (run.equation.expression.length <= LONGEST_EQUATION)
      return [{ type: 'equation', equation: run.equation, annotations }];
    known.lose('Equations that are too long, which become text');
  }
  const mention = run.type === 'mention' ? mentionRequest(run.mention, known) : undefined;
  if (mention) return [{ type: 'mention', mention, annotations }];
  if (run.type === 'mention')
    known.lose('Mentions of people, pages and links that are not there, which become text');
  // Notion gives a link to one of its own pages as a path, and takes only whole addresses.
  const url = run.href
    ?.replace(/^\//, 'https://www.notion.so/')
    .replace(/\b[0-9a-f]{32}\b/g, (id) => known.idOf(withDashes(id))?.replaceAll('-', '') ?? id);
  const link = url && url.length <= LONGEST_URL ? { url } : null;
  if (url && !link) known.lose('Links whose address is too long, which become text');
  return piecesOf(run.plain_text).map((content) => ({
    type: 'text',
    text: { content, link },
    annotations,
  }));
}

function mentionRequest(
  mention: Extract<Run, { type: 'mention' }>['mention'],
  known: Known,
): Json | undefined {
  if (mention.type === 'date') return { date: mention.date };
  if (!['page', 'database', 'user'].includes(mention.type)) return undefined;
  const id = known.idOf(contentOf<{ id: string }>(mention).id);
  return id ? { [mention.type]: { id } } : undefined;
}

function piecesOf(text: string): string[] {
  if (text.length <= LONGEST_RUN) return [text];
  const end = /[\ud800-\udbff]/.test(text.charAt(LONGEST_RUN - 1)) ? LONGEST_RUN - 1 : LONGEST_RUN;
  return [text.slice(0, end), ...piecesOf(text.slice(end))];
}
