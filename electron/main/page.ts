// Serves the page, and takes from it every way out but the bridge.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, session } from 'electron';
import { isInside } from '../engine/system/paths';

export const PAGE_ORIGIN = 'app://desk';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Must run before the app is ready. */
export function confinePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function servePage(): void {
  const folder = join(__dirname, 'renderer');
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  // The spellchecker would download its dictionaries.
  session.defaultSession.setSpellCheckerLanguages([]);
  protocol.handle('app', async ({ url }) => {
    const path = join(folder, new URL(url).pathname);
    const body = isInside(path, folder) ? await readFile(path).catch(() => null) : null;
    const headers = {
      'content-type': `${TYPES[extname(path)] ?? 'text/plain'}; charset=utf-8`,
      'content-security-policy': POLICY,
    };
    return new Response(body, { status: body ? 200 : 404, headers });
  });
}
