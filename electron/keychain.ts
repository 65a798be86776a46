import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app, safeStorage } from 'electron';
import { describeError } from '#shared/errors.ts';
import type { KeychainReply, KeychainRequest } from '#shared/shell.ts';

const NO_KEYCHAIN = 'No system keychain is available.';

/** Chromium's mark on data that it encrypted, on Linux, with the password built into it. */
const BUILT_IN_PASSWORD = 'v10';

let previous: Promise<unknown> = Promise.resolve();

/** Answers requests in the order in which they came. Never rejects. */
export function answerKeychain(request: KeychainRequest): Promise<KeychainReply> {
  const reply = previous
    .then(() => app.whenReady())
    .then(() => carryOut(request))
    .then(
      (value) => ({ id: request.id, value }),
      (error: unknown) => ({ id: request.id, error: describeError(error).message }),
    );
  previous = reply;
  return reply;
}

async function carryOut(request: KeychainRequest): Promise<string | null> {
  const file = join(app.getPath('userData'), 'secrets', `${encodeURIComponent(request.name)}.bin`);
  if (request.keychain === 'get') return load(file);
  // Removed first, so that a secret whose successor cannot be kept does not return at the next start.
  await rm(file, { force: true });
  if (request.value !== null) await save(file, request.value);
  return null;
}

function refusePlainText(): void {
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') {
    throw new Error(NO_KEYCHAIN);
  }
}

async function load(file: string): Promise<string | null> {
  refusePlainText();
  // Opening the keychain may prompt the user, so it stays shut until there is a secret.
  if (!existsSync(file)) return null;
  const { result, shouldReEncrypt } = await safeStorage.decryptStringAsync(await readFile(file));
  if (shouldReEncrypt) await save(file, result);
  return result;
}

async function save(file: string, secret: string): Promise<void> {
  refusePlainText();
  if (!(await safeStorage.isAsyncEncryptionAvailable())) throw new Error(NO_KEYCHAIN);
  const sealed = await safeStorage.encryptStringAsync(secret);
  // A keyring that is selected but does not answer falls back to that password too.
  if (process.platform === 'linux' && sealed.toString('latin1').startsWith(BUILT_IN_PASSWORD)) {
    throw new Error(NO_KEYCHAIN);
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.new`, sealed, { mode: 0o600 });
  await rename(`${file}.new`, file);
}
