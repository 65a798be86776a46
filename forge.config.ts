import { join } from 'node:path';
import { FuseV1Options, FuseVersion } from '@electron/fuses';
import { MakerDeb } from '@electron-forge/maker-deb';
import { MakerDMG } from '@electron-forge/maker-dmg';
import { MakerRpm } from '@electron-forge/maker-rpm';
import { MakerSquirrel } from '@electron-forge/maker-squirrel';
import { MakerZIP } from '@electron-forge/maker-zip';
import { FusesPlugin } from '@electron-forge/plugin-fuses';
import type { ForgeConfig } from '@electron-forge/shared-types';
import manifest from './package.json' with { type: 'json' };

/** The packager prunes `node_modules` to `dependencies`. */
const SHIPPED = new Set(['package.json', 'node_modules', ...manifest.files]);
/** Of the engine's source only each environment's assets ship, and so the folders on the way to them. */
const ASSETS = /^\/engine(\/environments(\/[\w-]+(\/assets(\/.*)?)?)?)?$/;
/** What running from a checkout leaves among them. */
const LITTER = /\/__pycache__$|^\/task-library\/\.taskwright$/;

/** `path` is relative to the project, with a leading slash, and empty for the project itself. */
function isLeftOut(path: string): boolean {
  const [, top, entry] = path.split('/');
  if (top === undefined) return false;
  const isShipped = SHIPPED.has(top) || ASSETS.test(path);
  return !isShipped || LITTER.test(path) || (top === 'node_modules' && entry?.startsWith('.') === true);
}

/** Made by scripts/make-icons. */
const ICON = join(import.meta.dirname, 'electron', 'icons', 'icon');

const windows = {
  authors: manifest.productName,
  setupIcon: `${ICON}.ico`,
  // Squirrel takes only the files that it knows, and Chromium's notices are not among them.
  additionalFiles: [{ src: 'LICENSES.chromium.html', target: 'lib\\net45' }],
};

const linux = {
  // It becomes a command in /usr/bin, where `taskwright` is the command line's name.
  name: 'taskwright-studio',
  bin: manifest.productName,
  genericName: 'Benchmark task studio',
  icon: `${ICON}.png`,
  categories: ['Development' as const],
};

const config: ForgeConfig = {
  packagerConfig: {
    icon: ICON,
    appBundleId: 'app.taskwright.studio',
    appCategoryType: 'public.app-category.developer-tools',
    win32metadata: { CompanyName: manifest.productName },
    ignore: isLeftOut,
    // A state may hold a .DS_Store or Thumbs.db on purpose.
    junk: false,
    // Only the shell stays in the archive: the engine runs from app.asar.unpacked as an ordinary
    // package, whose files Python and the MCP servers can read. Folders are named without `**`,
    // which would skip their dot-directories.
    asar: {
      unpack: 'package.json',
      unpackDir: '{dist/cli,dist/renderer,dist/servers,engine,node_modules,task-library,templates}',
    },
  },
  // Nothing that ships is compiled for Node.
  rebuildConfig: { onlyModules: [] },
  makers: [
    new MakerDMG({ icon: `${ICON}.icns` }),
    new MakerZIP({}, ['darwin']),
    new MakerSquirrel(windows),
    new MakerDeb({
      options: {
        ...linux,
        maintainer: manifest.productName,
        section: 'devel',
        // Each list is added to Electron's own.
        depends: ['python3'],
        recommends: ['bubblewrap', 'git', 'python3-venv'],
        suggests: ['chromium', 'libfaketime', 'postgresql'],
      },
    }),
    // An rpm must name a licence. This is SPDX's word for naming none.
    new MakerRpm({ options: { ...linux, license: 'NOASSERTION', requires: ['python3'] } }),
  ],
  plugins: [
    new FusesPlugin({
      version: FuseVersion.V1,
      strictlyRequireAllFuses: true,
      // The engine and the bundled MCP servers run on this executable.
      [FuseV1Options.RunAsNode]: true,
      // Turning it off would also ignore NODE_EXTRA_CA_CERTS, which a model behind a company's proxy needs.
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: true,
      [FuseV1Options.EnableNodeCliInspectArguments]: false,
      // No cookie outlives the engine's token, and this would open the keychain at every start.
      [FuseV1Options.EnableCookieEncryption]: false,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: true,
      [FuseV1Options.OnlyLoadAppFromAsar]: true,
      [FuseV1Options.LoadBrowserProcessSpecificV8Snapshot]: false,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
      [FuseV1Options.WasmTrapHandlers]: true,
    }),
  ],
};

export default config;
