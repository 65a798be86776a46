import { randomUUID } from 'node:crypto';
import { Duplex } from 'node:stream';
import type { Container } from 'dockerode';
import { readTemplate } from '../support/package.ts';
import { type Frame, framesOf } from './frames.ts';

/**
 * Reaches a port of a container that has no network, through a shell inside it. Starting one is slow, so it
 * carries one connection after another. The server's bytes arrive together, once it has closed its side.
 */
export class Relay implements Disposable {
  readonly #mark: string;
  readonly #stream: Duplex;
  readonly #frames: AsyncGenerator<Frame>;

  private constructor(stream: Duplex, mark: string) {
    this.#mark = mark;
    this.#stream = stream.on('error', () => {});
    this.#frames = framesOf(stream);
  }

  static async open(container: Container, port: number): Promise<Relay> {
    const mark = randomUUID();
    const exec = await container.exec({
      Cmd: ['/bin/sh', '-c', readTemplate('containers/relay.sh'), 'relay', String(port), mark],
      ...{ AttachStdin: true, AttachStdout: true, AttachStderr: true },
    });
    const relay = new Relay(await exec.start({ hijack: true, stdin: true }), mark);
    await relay.#untilMark();
    return relay;
  }

  /** `free` settles once the relay can take another. If nothing listens, the socket ends with no bytes. */
  connect(): { socket: Duplex; free: Promise<void> } {
    this.#stream.write(`\n${this.#mark}\n`);
    const socket = new Duplex({
      read() {},
      write: (bytes, _encoding, done) => void this.#stream.write(bytes, done),
    });
    const free = this.#untilMark().then((bytes) => {
      socket.push(bytes);
      socket.push(null);
    });
    return { socket, free };
  }

  [Symbol.dispose](): void {
    this.#stream.destroy();
  }

  async #untilMark(): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for (let tail = ''; tail !== this.#mark; ) {
      const { value: frame } = await this.#frames.next().catch(() => ({ value: undefined }));
      // The container has stopped, or lacks what `relay.sh` needs.
      if (!frame) throw new Error('the connection to its container ended');
      if (frame.stream !== 'stdout') continue;
      chunks.push(frame.bytes);
      tail = (tail + frame.bytes.toString('latin1')).slice(-this.#mark.length);
    }
    return Buffer.concat(chunks).subarray(0, -this.#mark.length);
  }
}
