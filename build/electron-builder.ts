import { resolve } from 'node:path';
import type { Configuration } from 'electron-builder';

export const STAGE = 'release/app';

export const NATIVE_STAGE = 'release/native';

export const TARGETS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['tar.gz', 'deb', 'AppImage'],
  darwin: ['dmg'],
  win32: ['nsis'],
};

/** libsql has no build for Windows on Arm, which runs the x64 package. */
export const architecturesOf = (platform: NodeJS.Platform, own: string): string[] =>
  platform === 'darwin' ? ['arm64', 'x64'] : platform === 'win32' ? ['x64'] : [own];

export const configuration = (isForTests: boolean): Configuration => ({
  appId: 'app.handoff-desk',
  productName: 'Handoff Desk',
  // The stage has a package.json with no dependencies: all is bundled, and ours lists electron for npm's sake.
  directories: { app: STAGE, output: 'release', buildResources: 'build/icons' },
  files: ['package.json', 'LICENSE', 'dist/**', '!node_modules/**'],
  extraResources: [
    { from: 'build/bin', to: 'bin' },
    // SQLite's binary cannot be loaded from inside the archive. Node looks for it beside that.
    {
      from: `${NATIVE_STAGE}/\${arch}/node_modules/@libsql`,
      to: 'node_modules/@libsql',
      filter: ['!*-musl/**'],
    },
  ],
  asar: true,
  compression: isForTests ? 'store' : 'normal',
  npmRebuild: false,
  publish: null,
  icon: 'build/icons/app.png',
  artifactName: `handoff-desk-\${version}-\${os}-\${arch}${isForTests ? '-TEST-ONLY' : ''}.\${ext}`,
  fileAssociations: [
    {
      ext: 'handoff',
      name: 'Handoff',
      description: 'Handoff',
      mimeType: 'application/x-handoff',
      role: 'Viewer',
    },
    {
      ext: 'handoff-task',
      name: 'Exported task',
      description: 'Exported task',
      mimeType: 'application/x-handoff-task',
      role: 'Viewer',
    },
  ],
  // Cookie encryption stays off: the app has no cookies, and it would ask for the keychain.
  electronFuses: {
    // For the command line and the hooks. docs/install.md says what it costs.
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  // `handoff-desk` is the command line.
  linux: {
    executableName: 'handoff-desk-app',
    category: 'Development',
    maintainer: 'The Handoff Desk authors',
  },
  // As a file of the package, it goes with the package.
  deb: { recommends: ['git'], fpm: [`${resolve('build/installers/handoff-desk')}=/usr/bin/handoff-desk`] },
  // The default arguments hold --no-sandbox.
  appImage: { executableArgs: [] },
  mac: { category: 'public.app-category.developer-tools', minimumSystemVersion: '13.0' },
  win: { extraResources: [{ from: 'build/installers/path.ps1', to: 'path.ps1' }] },
  // File associations need an install for all users.
  nsis: { oneClick: false, perMachine: true, include: resolve('build/installers/installer.nsh') },
});
