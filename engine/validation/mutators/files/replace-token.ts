import { quote, splice } from '../alter.ts';
import type { Mutation } from '../mutator.ts';
import type { FileScene } from './scene.ts';
import type { OutputText, Token } from './text.ts';

export function replaceToken(
  scene: FileScene,
  output: OutputText,
  token: Token,
  other: string,
): Mutation | undefined {
  const { at } = token.line;
  const description = `${quote(token.text)} becomes ${quote(other)} at line ${at + 1} of ${output.path}.`;
  return scene.rewrite(output, output.spliced(at, 1, [withToken(token, other)]), description);
}

/** The token's line, with another text in its place. */
export function withToken({ line, start, text }: Token, other: string): string {
  return splice(line.text, start, start + text.length, other);
}
