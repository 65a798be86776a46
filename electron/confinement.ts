import { type Event, shell, type WebContents } from 'electron';

/** Parsed, because `http://127.0.0.1:80@example.com` begins like a loopback address. */
function webOrigin(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url.origin : undefined;
}

/** Keeps a page on the engine's origin, with no popups and no permission but to copy text. */
export function confine(page: WebContents, origin: string): void {
  const isOurs = (address: string): boolean => webOrigin(address) === origin;
  const openOutside = (address: string): void => {
    if (webOrigin(address) && !isOurs(address)) shell.openExternal(address).catch(console.error);
  };
  const stay = (event: Event<{ url: string }>): void => {
    if (!isOurs(event.url)) event.preventDefault();
  };

  page.on('will-frame-navigate', (event) => {
    stay(event);
    if (event.isMainFrame) openOutside(event.url);
  });
  page.on('will-redirect', stay);
  page.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });

  const allows = (permission: string, address: string): boolean =>
    permission === 'clipboard-sanitized-write' && isOurs(address);
  page.session.setPermissionCheckHandler((_page, permission, from) => allows(permission, from));
  page.session.setPermissionRequestHandler((_page, permission, answer, { requestingUrl }) =>
    answer(allows(permission, requestingUrl)),
  );
}
