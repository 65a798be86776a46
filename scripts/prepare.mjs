// npm's `prepare`: after `npm ci`, before `npm pack`, and in the clone that it makes of a git URL.
import { unlinkTemporaryClone } from './setup/global-link.mjs';
import { prepare } from './setup/prepare.mjs';

// The build needs no package's install script, and this one must not start itself again.
prepare('--ignore-scripts');
unlinkTemporaryClone();
