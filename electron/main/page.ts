// Serves the page, and takes from it every way out but the bridge.
import { join } from 'node:path';
import { app, protocol, session } from 'electron';
import { isInside } from '../common/paths';

export const PAGE_ORIGIN = 'app://desk';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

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
  // Deprecated for protocol.handle, whose Response loads Node's whole fetch stack before the first paint.
  protocol.registerFileProtocol('app', ({ url }, respond) => {
    const path = join(folder, new URL(url).pathname);
    respond(
      isInside(path, folder) ? { path, headers: { 'content-security-policy': POLICY } } : { statusCode: 404 },
    );
  });
}
