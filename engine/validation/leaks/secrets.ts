import type { Fault } from '#shared/report.ts';
import { sha256 } from '../../support/hash.ts';
import { nameOf } from '../../support/paths.ts';
import { warning } from '../gate.ts';
import type { Text } from '../state-text.ts';

/** The scanner has rules for these by name. */
const NAMED = /^(\.npmrc|package(-lock)?\.json)$/;
const MOST_NAMED = 20;
/** No pattern reaches across this. */
const SEPARATOR = '\n\0\n';

const RULES = [
  {
    id: '@secretlint/secretlint-rule-aws',
    options: { enableIDScanRule: true },
    allowMessageIds: ['AWSAccountID'],
  },
  // A comment in a file must not switch the scan off.
  { id: '@secretlint/secretlint-rule-filter-comments', disabled: true },
];

/** One warning for each text that holds a secret. It gives the line and the kind, and never the secret. */
export async function findSecrets(texts: readonly Text[]): Promise<Fault[]> {
  const [{ lintSource }, { creator }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const config = { rules: [{ id: creator.meta.id, rule: creator, rules: RULES }] };
  const found = new Map<string, Set<string>>();

  async function scan(batch: readonly Text[], filePath: string): Promise<void> {
    const content = batch.map(({ text }) => text).join(SEPARATOR);
    const { messages } = await lintSource({
      source: { content, filePath, contentType: 'text' },
      options: { config, noPhysicFilePath: true },
    });
    let offset = 0;
    for (const { path, text } of batch) {
      for (const { range, messageId, data } of messages) {
        if (range[0] < offset || range[0] >= offset + text.length) continue;
        const line = text.slice(0, range[0] - offset).split('\n').length;
        // Enough for a waiver to lapse when the secret is another, and too little to find it by.
        const fingerprint = sha256(JSON.stringify(data ?? '')).slice(0, 4);
        found.set(path, (found.get(path) ?? new Set()).add(`Line ${line}: ${messageId} (${fingerprint})`));
      }
      offset += text.length + SEPARATOR.length;
    }
  }

  // Each call to the scanner is slower than the last, so the texts go in together.
  await scan(texts, 'state.txt');
  for (const text of texts.filter(({ path }) => NAMED.test(nameOf(path))).slice(0, MOST_NAMED)) {
    await scan([text], nameOf(text.path));
  }
  return Array.from(found, ([path, evidence]) =>
    warning('secret', path, `${path} seems to hold a secret. Revoke it, and take it out.`, [...evidence]),
  );
}
