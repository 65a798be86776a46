import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { freshElectron, pretendPlatform } from './harness.ts';

async function openKeychain({ platform = 'linux', userData = folderWith() } = {}) {
  pretendPlatform(platform);
  const electron = await freshElectron(userData);
  const { answerKeychain } = await import('../../electron/keychain.ts');
  // Later than the first request, as it is when the engine starts faster than Electron.
  setImmediate(electron.becomeReady);
  return {
    safeStorage: electron.safeStorage,
    userData,
    file: join(userData, 'secrets', 'api-key.bin'),
    get: () => answerKeychain({ keychain: 'get', id: 1, name: 'api-key' }),
    set: (value) => answerKeychain({ keychain: 'set', id: 2, name: 'api-key', value }),
  };
}

test('a secret survives a restart, encrypted and private', async () => {
  const { set, file, userData } = await openKeychain();
  expect(await set('sk-one')).toEqual({ id: 2, value: null });
  expect(readFileSync(file, 'latin1')).not.toContain('sk-one');
  expect(statSync(file).mode & 0o077).toBe(0);
  const restarted = await openKeychain({ userData });
  expect(await restarted.get()).toEqual({ id: 1, value: 'sk-one' });
});

test('requests sent together take effect in order, and null forgets', async () => {
  const { get, set, file } = await openKeychain();
  const replies = await Promise.all([set('sk-one'), set('sk-two'), get(), set(null), get()]);
  expect(replies.map((reply) => reply.value)).toEqual([null, null, 'sk-two', null, null]);
  expect(existsSync(file)).toBe(false);
});

test('with no secret stored, the keychain is not opened', async () => {
  const { get, safeStorage } = await openKeychain({ platform: 'darwin' });
  expect(await get()).toEqual({ id: 1, value: null });
  expect(safeStorage.isAsyncEncryptionAvailable).not.toHaveBeenCalled();
  expect(safeStorage.decryptStringAsync).not.toHaveBeenCalled();
});

test("Linux's basic_text is refused", async () => {
  const { get, set, file, safeStorage } = await openKeychain();
  safeStorage.getSelectedStorageBackend.mockReturnValue('basic_text');
  expect(await set('sk-one')).toEqual({ id: 2, error: 'No system keychain is available.' });
  expect(await get()).toEqual({ id: 1, error: 'No system keychain is available.' });
  expect(existsSync(file)).toBe(false);
});

test.for([
  ['linux', false],
  ['darwin', true],
])('on %s, whether data marked v10 is kept: %s', async ([platform, kept]) => {
  const { set, file, safeStorage } = await openKeychain({ platform });
  safeStorage.prefix = 'v10';
  expect('error' in (await set('sk-one'))).toBe(!kept);
  expect(existsSync(file)).toBe(kept);
});

test('a replaced secret does not come back when its successor cannot be kept', async () => {
  const { get, set, safeStorage } = await openKeychain();
  await set('sk-one');
  safeStorage.isAsyncEncryptionAvailable.mockResolvedValue(false);
  expect(await set('sk-two')).toHaveProperty('error');
  expect(await get()).toEqual({ id: 1, value: null });
});

test('a locked keychain is an error in the reply, and loses nothing', async () => {
  const { get, set, safeStorage } = await openKeychain();
  await set('sk-one');
  safeStorage.decryptStringAsync.mockRejectedValueOnce(new Error('Temporarily unavailable.'));
  expect(await get()).toEqual({ id: 1, error: 'Temporarily unavailable.' });
  expect(await get()).toEqual({ id: 1, value: 'sk-one' });
});

test('a secret is encrypted again when the key has been rotated', async () => {
  const { get, set, file, safeStorage } = await openKeychain();
  await set('sk-one');
  safeStorage.prefix = 'v12';
  expect(await get()).toEqual({ id: 1, value: 'sk-one' });
  expect(readFileSync(file, 'latin1')).toMatch(/^v12/);
});
