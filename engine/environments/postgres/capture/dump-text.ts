import { detectEncoding } from '../../../support/text.ts';
import { DumpFault } from '../../shapes/tables/dump-fault.ts';
import { type Bytes, peek } from './bytes.ts';
import { decoderOf, decodeUtf8 } from './encodings.ts';

const LF = 10;
const SNIFFED_BYTES = 512;
const END_OF_ROWS = /(?<![^\n])\\\.\r?\n/;

/** A dump's lines, however an editor or a shell saved them. It holds one block of them at a time. */
export class DumpText implements AsyncDisposable {
  /** Of the last line that was read. */
  line = 0;
  readonly #blocks: AsyncGenerator<Buffer>;
  /** A byte order mark says more than the dump does, since it came later. */
  readonly #isMarked: boolean;
  #block: Buffer = Buffer.alloc(0);
  #decode = decodeUtf8;
  #encoding = 'UTF8';
  #hasCrlf: boolean | undefined;

  private constructor(bytes: Bytes, isMarked: boolean) {
    this.#blocks = wholeLines(bytes);
    this.#isMarked = isMarked;
  }

  static async open(bytes: Bytes): Promise<DumpText> {
    const [start, whole] = await peek(bytes, SNIFFED_BYTES);
    const encoding = detectEncoding(start.subarray(0, Math.min(SNIFFED_BYTES, start.length & ~1)));
    if (encoding === 'utf-16le' || encoding === 'utf-16be')
      return new DumpText(toUtf8(whole, encoding), true);
    const endsLinesWithCr = start.includes('\r') && !start.includes(LF);
    return new DumpText(endsLinesWithCr ? toLf(whole) : whole, start.toString('utf8', 0, 3) === '\uFEFF');
  }

  /** What follows is in this `client_encoding`. */
  declare(encoding: string): void {
    if (this.#isMarked) return;
    const decode = decoderOf(encoding);
    if (!decode) {
      throw new DumpFault(this.line, `The encoding ${encoding} cannot be read. Dump with --encoding=UTF8.`);
    }
    this.#decode = decode;
    this.#encoding = encoding;
  }

  /** With its "\n", and any byte order mark: that is data inside quotes, and a blank to the splitter elsewhere. */
  async next(): Promise<string | undefined> {
    if (!(await this.#fill())) return undefined;
    return this.#take(this.#block.indexOf(LF) + 1);
  }

  /** The rows of a COPY, many at a time. Only in CSV can a value hold a bare "\r". */
  async *rows(isCsv = false): AsyncGenerator<string> {
    while (await this.#fill()) {
      const end = END_OF_ROWS.exec(this.#block.toString('latin1'));
      const rows = this.#take(end?.index ?? this.#block.length);
      yield isCsv ? rows : rows.replaceAll('\r\n', '\n');
      if (end) return void this.#take(end[0].length);
    }
    throw new DumpFault(
      this.line,
      'It ends among the rows of a COPY, with no line of only "\\.". Was it cut short?',
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#blocks.return(undefined);
  }

  async #fill(): Promise<boolean> {
    if (this.#block.length === 0) this.#block = (await this.#blocks.next()).value ?? this.#block;
    return this.#block.length > 0;
  }

  #take(length: number): string {
    const bytes = this.#block.subarray(0, length);
    this.#block = this.#block.subarray(length);
    const text = this.#read(bytes);
    if (text === undefined) throw this.#unreadable(bytes);
    for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) this.line++;
    // The first line tells a converted file from one whose values hold "\r\n".
    this.#hasCrlf ??= text.endsWith('\r\n');
    return this.#hasCrlf ? text.replaceAll('\r\n', '\n') : text;
  }

  #read(bytes: Buffer): string | undefined {
    return bytes.includes(0) ? undefined : this.#decode(bytes);
  }

  #unreadable(bytes: Buffer): DumpFault {
    const lines = bytes.toString('latin1').split('\n');
    const bad = lines.findIndex((line) => this.#read(Buffer.from(line, 'latin1')) === undefined);
    const line = this.line + bad + 1;
    if (lines[bad]?.includes('\0'))
      return new DumpFault(line, 'It holds a NUL byte, which SQL cannot. Is it a dump?');
    return new DumpFault(
      line,
      `It is not text in ${this.#encoding}. Save the dump in UTF-8, or have it name its encoding, as in SET client_encoding = 'WIN1252';`,
    );
  }
}

async function* wholeLines(bytes: Bytes): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  for await (const chunk of bytes) {
    const end = chunk.lastIndexOf(LF) + 1;
    if (end > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, end)]);
      held = [];
    }
    if (end < chunk.length) held.push(chunk.subarray(end));
  }
  if (held.length > 0) yield Buffer.concat([...held, Buffer.of(LF)]);
}

async function* toUtf8(bytes: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

async function* toLf(bytes: Bytes): Bytes {
  for await (const chunk of bytes)
    yield Buffer.from(chunk.toString('latin1').replaceAll('\r', '\n'), 'latin1');
}
