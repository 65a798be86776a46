import { spawn } from 'node:child_process';
import { chmodSync, copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { folderWith } from './folders.ts';
import { programPath } from './programs.ts';

export const GUESTBOOK = 'localhost/guestbook';

const PAGE = `#!/bin/sh
if [ "$REQUEST_METHOD" = POST ]; then
  busybox head -c "$CONTENT_LENGTH" | busybox sed -E 's/.*name=([^&]*).*&message=([^&]*).*/<li>\\1: \\2<\\/li>\\n/; s/\\+/ /g' >> /entries
  printf 'Status: 303 See Other\\r\\nLocation: /\\r\\n\\r\\n'
  exit
fi
printf 'Content-Type: text/html\\r\\n\\r\\n<title>Guestbook</title><h1>Guestbook</h1><ul>%s</ul>' "$(cat /entries)"
echo '<form method="post" action="/cgi-bin/index.cgi">
<input type="hidden" name="csrf_token" value="'$(cat /proc/sys/kernel/random/uuid)'">
<label>Name <input name="name"></label> <label>Message <input name="message"></label> <button>Sign</button></form>'
`;

const RECEIPT = `#!/bin/sh
printf 'Content-Type: text/html\\r\\n\\r\\n<a href="/">Receipt %s</a>' "$(cat /proc/sys/kernel/random/uuid)"
`;

/**
 * Makes the image `GUESTBOOK`, in a Podman from `usePodman`. Its page at / lists entries as "<li>Ada: First</li>",
 * and has a form (Name, Message, Sign) that posts one more to /cgi-bin/index.cgi, with a token that is never the same.
 * /cgi-bin/receipt.cgi has a link to /, whose name is never the same either.
 */
export async function importGuestbook(
  podman,
  { repo = GUESTBOOK, command = 'busybox httpd -f -p 8080 -h /www' } = {},
) {
  const root = folderWith({
    'www/cgi-bin/index.cgi': PAGE,
    'www/cgi-bin/receipt.cgi': RECEIPT,
    entries: '<li>Ada: First</li>\n',
    'bin/start': command,
  });
  for (const name of ['index', 'receipt']) chmodSync(join(root, `www/cgi-bin/${name}.cgi`), 0o755);
  copyFileSync(programPath('busybox'), join(root, 'bin/busybox'));
  for (const name of ['sh', 'cat', 'nc']) symlinkSync('busybox', join(root, 'bin', name));
  const tar = spawn('tar', ['-c', '-C', root, '.'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const changes = ['CMD ["/bin/sh", "/bin/start"]', 'EXPOSE 8080'];
  await text(await podman.docker.importImage(tar.stdout, { repo, changes }));
}
