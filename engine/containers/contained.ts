import { type Duplex, PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Container, ContainerCreateOptions } from 'dockerode';
import type { Child, Exit } from '../support/child.ts';
import { type ContainerEngine, engineFailure } from './container-engine.ts';
import { framesOf } from './frames.ts';
import { createOwned, removeOwned } from './owned.ts';

const KILLED = 137;

/** Runs a new container as if it were a child process. Disposing of it removes the container. */
export async function startContained(
  engine: ContainerEngine,
  options: ContainerCreateOptions,
): Promise<Child & { id: string }> {
  const listens = options.OpenStdin ?? false;
  const attached = { AttachStdin: listens, StdinOnce: listens, AttachStdout: true, AttachStderr: true };
  let container: Container | undefined;
  let connection: Duplex | undefined;
  try {
    container = await createOwned(engine, { ...options, ...attached });
    connection = await attach(container, listens);
    const child = childOf(container, connection);
    await container.start();
    return { ...child, id: container.id };
  } catch (error) {
    connection?.destroy();
    if (container) await removeOwned(container);
    throw engineFailure(error, 'start a container');
  }
}

/** dockerode's own `attach` sends its options as a body, which the program could get as input. */
function attach({ id, modem }: Container, stdin: boolean): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    const request = {
      path: `/containers/${id}/attach?`,
      method: 'POST',
      options: { stream: true, stdin, stdout: true, stderr: true },
      file: Buffer.alloc(0),
      hijack: true,
      isStream: true,
      statusCodes: { 200: true },
    };
    modem.dial(request, (error: unknown, connection: Duplex) =>
      error ? reject(error) : resolve(connection),
    );
  });
}

function childOf(container: Container, connection: Duplex): Child {
  const output = { stdout: new PassThrough(), stderr: new PassThrough() };
  const relay = async (): Promise<void> => {
    try {
      for await (const { stream, bytes } of framesOf(connection)) output[stream].write(bytes);
    } catch {
      // A program that ends with input unread resets the connection. Waiting for it tells how it went.
    }
    await Promise.all(Object.values(output).map((stream) => finished(stream.end())));
  };
  const ended = relay().then(() => exitOf(container));
  // Whoever started it may be busy, or have given up, when it fails.
  ended.catch(() => {});
  connection.on('error', () => {});
  return {
    ...{ ...output, stdin: connection, ended },
    // If the engine is gone, so that this fails, the connection must not keep us waiting.
    kill: () => void container.kill().catch(() => connection.destroy()),
    async [Symbol.asyncDispose]() {
      await removeOwned(container);
      connection.destroy();
    },
  };
}

async function exitOf(container: Container): Promise<Exit> {
  try {
    const { StatusCode: exitCode, Error: failure } = await container.wait();
    // The status is then not the program's.
    if (failure?.Message) throw new Error(failure.Message);
    if (exitCode !== KILLED) return { exitCode };
    const { State } = await container.inspect();
    return { exitCode, stopped: State.OOMKilled ? 'It used too much memory.' : 'It was ended by SIGKILL.' };
  } catch (error) {
    throw engineFailure(error, 'tell how a container ended');
  }
}
